// Saves the words of one overlap of three lists or more. report/word_list/overlaps.py stores them.
"use strict";

document.getElementById("save-overlap")?.addEventListener("click", async () => {
  const { counted } = lexigrid.wording;
  const status = document.getElementById("overlap-status");
  try {
    const { groups } = await lexigrid.loadPart(document.documentElement.dataset.dictionary, "overlaps");
    const { name, words, hidden } = groups[document.getElementById("overlap").selectedIndex];
    lexigrid.saveCsv(name, [["Word"], ...words.map((word) => [word])]);
    status.textContent = `Saved ${counted(words.length, "word")}${hidden ? `, leaving out ${counted(hidden, "offensive word")}` : ""}.`;
  } catch (error) {
    status.textContent = `That failed: ${error.message}. Run lexigrid again to mend it.`;
  }
});

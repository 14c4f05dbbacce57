// The class sheet: the grids that were picked, laid out as puzzles with an answer key.
"use strict";

if (document.getElementById("sheet")) {
  const AT_ONCE = 6;
  const LOOKED_AT = 8; // For each puzzle that "Add six" adds.
  const byId = (id) => document.getElementById(id);
  const { element } = lexigrid;
  const { counted, listed } = lexigrid.wording;
  const { tiles, failure } = lexigrid.answers;
  const { puzzleOf, wordsOf } = lexigrid.blanks;
  const [difficulty, status] = [byId("difficulty"), byId("sheet-status")];
  const kept = lexigrid.kept("sheet");
  const puzzles = new Map();
  let picks = [];

  async function loaded() {
    const dictionary = await lexigrid.dictionary();
    const { forClass, familiar } = await dictionary.part("squares");
    const puzzle = (grid, level = difficulty.value) => {
      const key = `${level} ${grid}`;
      return puzzles.get(key) ?? puzzles.set(key, puzzleOf(grid, dictionary, level)).get(key);
    };
    return { dictionary, forClass, familiar: new Set(familiar), puzzle };
  }

  function puzzleItem(grid, { puzzle, letters }, familiar) {
    const strange = familiar.size ? [...new Set(wordsOf(grid))].filter((word) => !familiar.has(word)) : [];
    const remove = element("button", "link", "Remove");
    remove.addEventListener("click", () => pick(picks.filter((other) => other !== grid)));
    const warning = strange.length ? `A ten-year-old may not know ${listed(strange)}. ` : "";
    return element("li", "", tiles(puzzle), element("p", "letters", letters.join(" ")), element("p", "aside on-screen", warning, remove));
  }

  function answerItem(grid, { puzzle }) {
    const answer = tiles(grid);
    [...puzzle.replaceAll("/", "")].forEach((cell, place) => answer.children[place].classList.toggle("missing", cell === "."));
    return element("li", "", answer);
  }

  async function layOut() {
    const { dictionary, familiar, puzzle } = picks.length ? await loaded() : {};
    // A pick may come from the address, or from before a word was hidden.
    picks = picks.filter((grid) => !wordsOf(grid).some((word) => dictionary.isAdult(word)) && puzzle(grid).puzzle.includes("."));
    kept.set({ picks, level: difficulty.value });
    byId("sheet-puzzles").replaceChildren(...picks.map((grid) => puzzleItem(grid, puzzle(grid), familiar)));
    byId("sheet-answers").replaceChildren(...picks.map((grid) => answerItem(grid, puzzle(grid))));
    byId("about-letters").hidden = !picks.some((grid) => puzzle(grid).letters.length);
    byId("sheet").hidden = byId("picks").hidden = !picks.length;
    byId("print-sheet").textContent = `Print puzzles (${picks.length})`;
    tick();
  }

  function tick() {
    for (const box of document.querySelectorAll(".pick")) box.checked = picks.includes(box.value);
  }

  const complain = (error) => status.replaceChildren(...failure(error));

  function pick(grids) {
    picks = [...new Set(grids)];
    status.textContent = "";
    return layOut().catch(complain);
  }

  // Each is the grid that repeats the fewest of the sheet's words, and then has the most blanks.
  async function addSix() {
    const { forClass, puzzle } = await loaded();
    const size = byId("class-size").value;
    const added = [];
    for (let left = forClass[size].filter((grid) => !picks.includes(grid)); left.length && added.length < AT_ONCE;) {
      const used = new Set([...picks, ...added].flatMap(wordsOf));
      const repeats = new Map(left.map((grid) => [grid, wordsOf(grid).filter((word) => used.has(word)).length]));
      const fewest = Math.min(...repeats.values());
      const fresh = left.filter((grid) => repeats.get(grid) === fewest).slice(0, LOOKED_AT);
      added.push(fresh.sort((a, b) => puzzle(b, "easy").freeBlanks - puzzle(a, "easy").freeBlanks)[0]);
      left = left.filter((grid) => grid !== added.at(-1));
    }
    await pick([...picks, ...added]);
    if (added.length < AT_ONCE) status.textContent = `Added ${counted(added.length, "puzzle")}: there are no more such grids of ${size}.`;
  }

  // A grid that was looked up by a word has a link to this page. Here it becomes a tick box.
  new MutationObserver(() => {
    for (const link of document.querySelectorAll(".print-link")) {
      if (link.dataset.dictionary !== document.documentElement.dataset.dictionary) continue;
      const box = Object.assign(element("input", "pick"), { type: "checkbox", value: link.dataset.grid });
      box.checked = picks.includes(box.value);
      link.replaceWith(element("label", "", box, " Make a puzzle"));
    }
  }).observe(document.body, { childList: true, subtree: true });

  function askedInAddress() {
    const address = new URL(location);
    const grid = address.searchParams.get("puzzle") ?? "";
    address.searchParams.delete("puzzle");
    history.replaceState(history.state, "", address);
    const widths = new Set(grid.split("/").map((row) => [...row].length));
    return /^[\p{L}\p{M}#]{2,16}(\/[\p{L}\p{M}#]{2,16}){1,15}$/u.test(grid) && widths.size === 1 ? [grid] : [];
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches(".pick")) pick(target.checked ? [...picks, target.value] : picks.filter((grid) => grid !== target.value));
  });
  difficulty.addEventListener("change", () => pick(picks));
  byId("add-six").addEventListener("click", () => addSix().catch(complain));
  byId("print-sheet").addEventListener("click", () => print());
  byId("clear-picks").addEventListener("click", () => pick([]));
  addEventListener("pageshow", () => {
    const { picks: before = [], level = "easy" } = kept.get() ?? {};
    difficulty.value = level;
    pick([...before, ...picks, ...askedInAddress()]);
  });
}

// Filters the gallery of squares by size and by word.
"use strict";

if (document.getElementById("word-filter")) {
  const SHOWN_AT_FIRST = 12;
  const byId = (id) => document.getElementById(id);
  const { lookUp, failure } = lexigrid.answers;
  const [sizeFilter, wordFilter] = [byId("size-filter"), byId("word-filter")];
  const cards = [...document.querySelectorAll(".gallery li")];

  // Browsers restore form controls at different times on Back, so the page keeps their state itself.
  const kept = lexigrid.kept("gallery");

  function showCards(word) {
    const size = sizeFilter.value;
    for (const gallery of document.querySelectorAll(".gallery")) {
      const own = [...gallery.querySelectorAll("li")];
      own.forEach((card, rank) => {
        const wanted = word ? card.dataset.words.split(" ").includes(word) : size || rank < SHOWN_AT_FIRST;
        card.hidden = !wanted || (size && size !== gallery.dataset.size);
      });
      gallery.hidden = own.every((card) => card.hidden);
    }
    const shown = cards.filter((card) => !card.hidden).length;
    const advice = size || word || shown === cards.length ? "" : " Choose a size for more.";
    byId("gallery-status").textContent = `Showing ${shown} of the gallery’s ${cards.length}.${advice}`;
  }

  // The gallery has only the best few, so a word is also looked up among all the grids.
  async function filterGallery() {
    const typed = wordFilter.value;
    let word = typed.trim().toLowerCase().normalize();
    let answer = [];
    showCards(word);
    if (lexigrid.typed.bare(word)) {
      try {
        const listings = await lexigrid.dictionaries();
        const lookup = await lookUp(listings.find(({ name }) => name === document.documentElement.dataset.dictionary), typed);
        const standing = lookup.place < 0 ? [lexigrid.element("div", "", ...await lookup.standing())] : [];
        [word, answer] = [lookup.word ?? typed, [...standing, ...(lookup.word ? await lookup.squares() : [])]];
      } catch (error) {
        answer = failure(error);
      }
      if (typed !== wordFilter.value) return;
      showCards(word);
    }
    byId("word-answer").replaceChildren(...answer);
    byId("word-answer").hidden = !answer.length;
  }

  for (const filter of [sizeFilter, wordFilter]) {
    filter.addEventListener("input", () => {
      kept.set({ size: sizeFilter.value, word: wordFilter.value });
      filterGallery();
    });
  }
  byId("word-answer").addEventListener("click", (event) => {
    if (!event.target.matches(".other-word")) return;
    event.preventDefault();
    wordFilter.value = event.target.textContent;
    wordFilter.dispatchEvent(new Event("input"));
  });
  addEventListener("pageshow", () => {
    const { size = "", word = "" } = kept.get() ?? {};
    [sizeFilter.value, wordFilter.value] = [size, word];
    sizeFilter.selectedIndex = Math.max(0, sizeFilter.selectedIndex);
    filterGallery();
  });
}

// Filters the gallery of squares, and lays the chosen ones out as a sheet of puzzles.
"use strict";

const SHOWN_AT_FIRST = 12;
const byId = (id) => document.getElementById(id);

function filterGallery() {
  const size = byId("size-filter").value;
  const word = byId("word-filter").value.trim().toLowerCase().normalize();
  let shown = 0;
  for (const gallery of document.querySelectorAll(".gallery")) {
    const cards = [...gallery.querySelectorAll("li")];
    cards.forEach((card, rank) => {
      const wanted = word ? card.dataset.words.split(" ").some((one) => one.startsWith(word)) : size || rank < SHOWN_AT_FIRST;
      card.hidden = !wanted || (size && size !== gallery.dataset.size);
      shown += !card.hidden;
    });
    gallery.hidden = cards.every((card) => card.hidden);
  }
  const total = document.querySelectorAll(".gallery li").length;
  const advice = size || word || shown === total ? "" : " Choose a size for more.";
  byId("gallery-status").textContent = `Showing ${shown} of ${total}.${advice}`;
}

function sheetGrid(text) {
  const rows = text.split("/").map((row) => [...row]);
  const tiles = Object.assign(document.createElement("div"), { className: "tiles", role: "img" });
  tiles.ariaLabel = rows.map((row) => row.join(" ").replaceAll(".", "blank")).join(", ");
  tiles.style.setProperty("--columns", rows[0].length);
  for (const letter of rows.flat()) {
    tiles.append(Object.assign(document.createElement("span"), { textContent: letter.replace(".", "") }));
  }
  const item = document.createElement("li");
  item.append(tiles);
  return item;
}

function layOutSheet() {
  const chosen = [...document.querySelectorAll(".gallery :checked")].map((box) => box.closest("li").dataset);
  byId("sheet-puzzles").replaceChildren(...chosen.map((card) => sheetGrid(card.puzzle)));
  byId("sheet-answers").replaceChildren(...chosen.map((card) => sheetGrid(card.answer)));
  byId("sheet").hidden = byId("print-sheet").disabled = !chosen.length;
  byId("print-sheet").textContent = chosen.length ? `Print puzzles (${chosen.length})` : "Print puzzles";
}

if (byId("sheet")) {
  for (const id of ["size-filter", "word-filter"]) byId(id).addEventListener("input", filterGallery);
  for (const gallery of document.querySelectorAll(".gallery")) gallery.addEventListener("change", layOutSheet);
  byId("print-sheet").addEventListener("click", () => print());
  filterGallery();
  layOutSheet();
}

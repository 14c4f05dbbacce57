// One game: a board, the player's words and the time left. Nothing here draws.
"use strict";

class Game {
  // The last argument is a new board with its `targets`, the words laid on it, or what toJSON gave.
  constructor(rules, dictionary, { board, targets = [], note = "", id = Math.random(), tried = [], hinted = [], secondsLeft = 0, over = false }) {
    Object.assign(this, { rules, dictionary, board, note, id, secondsLeft, over });
    this.paths = rules.solve(board);
    this.targets = targets.filter((word) => this.paths.has(word) && !dictionary.isHidden(word));
    this.found = new Set();
    this.wrong = new Map(); // To the reason.
    this.hinted = new Set(hinted); // The targets whose meaning was asked for before they were found.
    for (const word of tried) this.add(word);
  }

  toJSON() {
    const { board, targets, note, id, secondsLeft, over } = this;
    const tried = [...this.found, ...this.wrong.keys()];
    return { board, targets, note, id, tried, hinted: [...this.hinted], secondsLeft, over };
  }

  // The words in typed or pasted text. A list's numbers, bullets and quotation marks are not words.
  wordsIn(text) {
    const pieces = this.dictionary.fold(text).split(/[\s,;|/、，]+/);
    return pieces.map((piece) => piece.match(/[\p{L}\p{M}](.*[\p{L}\p{M}])?/u)?.[0]).filter(Boolean);
  }

  // Null if the word counts, or else the reason why not.
  add(word) {
    if (this.found.has(word)) return "found already";
    if (this.paths.has(word)) this.found.add(word);
    else if (letterCount(word) < this.rules.shortest) this.wrong.set(word, `too short: a word needs ${this.rules.shortest} letters`);
    else this.wrong.set(word, this.dictionary.has(word) ? "not on the board" : "not in the dictionary");
    return this.wrong.get(word) ?? null;
  }

  points(words) {
    return sum([...words].map((word) => this.rules.score(word)));
  }

  unfound(words) {
    return [...words].filter((word) => !this.found.has(word));
  }
}

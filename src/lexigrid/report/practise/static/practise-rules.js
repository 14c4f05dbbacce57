// The rules of an edition: reading, solving and scoring boards. Nothing here draws.
//
// A board is {columns, faces}: a face for each place, row by row, with "#" for a hole or a block.
// A path is a list of places. tests/report/test_practise.py holds `solve` equal to the kernel.
"use strict";

const BLOCK = "#";
const letterCount = (word) => Array.from(word).length;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

class Rules {
  static MOST_PLACES = 64;
  static MOST_STEPS = 20000;

  // `edition` comes from page.py. `sides[die][face]` counts the die's sides that show the face.
  constructor(edition, words) {
    Object.assign(this, edition);
    this.words = [...words].sort(); // By UTF-16 code unit, as `firstWith` compares them.
  }

  score(word) {
    return this.points[letterCount(word)] + this.letterValue(word);
  }

  letterValue(text) {
    return sum(this.letterValues.map(([letter, value]) => value * (text.split(letter).length - 1)));
  }

  // For each place, the places that a path can step to.
  static neighbours({ columns, faces }) {
    const open = [...faces.keys()].filter((place) => faces[place] !== BLOCK);
    const apart = (a, b) =>
      Math.max(Math.abs(Math.floor(a / columns) - Math.floor(b / columns)), Math.abs((a % columns) - (b % columns)));
    return faces.map((_, place) => open.filter((other) => apart(place, other) === 1));
  }

  // A Map from each word on the board to one of its paths.
  //
  // The words that start with a path's letters lie together in the sorted list, and are a node of
  // a trie. Only the nodes that this board reaches are made, so there is nothing to build first.
  solve(board) {
    const around = Rules.neighbours(board);
    const kinds = board.faces.map((face) => board.faces.indexOf(face));
    const used = new Uint8Array(kinds.length);
    const found = new Map();
    const path = [];
    const visit = (place, parent) => {
      const node = (parent.children[kinds[place]] ??= this.child(parent, board.faces[place]));
      if (node.low === node.high) return;
      path.push(place);
      used[place] = 1;
      if (node.word && !found.has(node.word)) found.set(node.word, [...path]);
      for (const next of around[place]) if (!used[next]) visit(next, node);
      used[path.pop()] = 0;
    };
    const root = { low: 0, high: this.words.length, depth: 0, word: null, children: [] };
    board.faces.forEach((face, place) => face !== BLOCK && visit(place, root));
    return found;
  }

  // A node holds the words from `low` up to `high`, which share their first `depth` code units.
  // Its child holds those that go on with the face. `word` is the one that ends there, if it counts.
  child({ low, high, depth }, face) {
    for (let i = 0; i < face.length; i++, depth++) {
      low = this.firstWith(face.charCodeAt(i), depth, low, high);
      high = this.firstWith(face.charCodeAt(i) + 1, depth, low, high);
    }
    const first = low < high ? this.words[low] : "";
    const word = first.length === depth && letterCount(first) >= this.shortest ? first : null;
    return { low, high, depth, word, children: [] };
  }

  // By binary search, the first word in the range whose code unit at `depth` is `unit` or more.
  firstWith(unit, depth, low, high) {
    while (low < high) {
      const middle = (low + high) >> 1;
      if (depth < this.words[middle].length && this.words[middle].charCodeAt(depth) >= unit) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  // A path that spells any letters, a word or not, or null.
  static findPath(board, letters) {
    const around = Rules.neighbours(board);
    let steps = Rules.MOST_STEPS;
    const extend = (path, rest, choices) => {
      if (!rest) return path;
      for (const place of steps-- > 0 ? choices : []) {
        const face = board.faces[place];
        const fits = face !== BLOCK && rest.startsWith(face) && !path.includes(place);
        const whole = fits && extend([...path, place], rest.slice(face.length), around[place]);
        if (whole) return whole;
      }
      return null;
    };
    return extend([], letters, board.faces.keys());
  }

  // A board of the edition's shape, with `faceAt(place)` in each cell.
  layOut(faceAt) {
    const faces = Array(this.rows * this.columns).fill(BLOCK);
    for (const place of this.places) faces[place] = faceAt(place);
    return { columns: this.columns, faces };
  }

  // A typed board, written as for `lexigrid solve`. It throws an Error that says what is wrong.
  read(text, fold) {
    const typed = text.normalize("NFC").trim();
    const lines = typed.split(typed.includes("/") ? "/" : /[\s,]+/).filter((line) => line.trim());
    const readings = [true, false].map((together) => lines.map((line) => this.facesIn(line, together, fold)));
    const boards = readings.map((rows) => this.shaped(rows, typed.includes("/"))).filter(Boolean);
    const fits = ({ columns, faces }) => columns === this.columns && faces.length === this.rows * columns;
    const board = boards.find(fits) ?? boards.find(({ columns, faces }) => faces.length === columns ** 2) ?? boards[0];
    if (!board) throw new Error(lines.length > 1 ? "Its rows are not equally long." : "It does not fill a board.");
    if (board.faces.length > Rules.MOST_PLACES) throw new Error(`A board has at most ${Rules.MOST_PLACES} cells.`);
    return board;
  }

  // The faces in a typed row. `qu`, and a face of the dice such as `Th`, are one cell if `together`.
  facesIn(line, together, fold) {
    const wide = this.faces.filter((face) => together && letterCount(face) > 1);
    const written = wide.map((face) => (face === "qu" ? "[qQ][uU]" : face.replace(/^./u, (first) => first.toUpperCase())));
    const pieces = line.match(new RegExp(["\\[[^\\][]*\\]", ...written, "[^\\s,]"].join("|"), "gu")) ?? [];
    const qMeansQu = this.faces.includes("qu") && !this.faces.includes("q");
    return pieces.filter((piece) => fold(piece)).map((piece) => { // Some marks fold to nothing.
      const letters = piece.replace(/^\[(.*)\]$/, "$1");
      const face = this.faces.includes(letters) ? letters : fold(letters);
      if (!/^(#|[\p{L}\p{M}]{1,3})$/u.test(face)) throw new Error(`“${piece}” is not a face.`);
      return face === "q" && qMeansQu && letters === piece ? "qu" : face;
    });
  }

  // Rows of faces as a board, or null. Faces with no rows marked fill the edition's shape or a square.
  shaped(rows, marked) {
    const faces = rows.flat();
    if (!faces.length) return null;
    if (marked || (rows.length > 1 && rows.length < faces.length)) {
      if (rows.every((row) => row.length === rows[0].length)) return { columns: rows[0].length, faces };
      if (this.places.length === this.rows * this.columns || rows.length !== this.rows) return null;
    }
    if (faces.length === this.places.length) return this.layOut(() => faces.shift());
    const columns = faces.length === this.rows * this.columns ? this.columns : Math.sqrt(faces.length);
    return !marked && Number.isInteger(columns) ? { columns, faces } : null;
  }
}

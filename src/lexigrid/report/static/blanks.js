// Turns a grid into a puzzle: blanks as many cells as the difficulty allows, and leaves one solution.
// A grid is its rows joined by /, with # for a block. Here a cell is a place in that text.
"use strict";

lexigrid.blanks = (() => {
  // Each level goes on from the one before, so a harder puzzle never has fewer blanks.
  const LEVELS = {
    easy: { inAWord: 1, share: 0.35, showsLetters: true },
    medium: { inAWord: 2, share: 0.45, showsLetters: true },
    hard: { inAWord: Infinity, share: 0.6, showsLetters: false },
  };
  const ORDERS = 6; // The cells are tried in so many orders, and the most blanks win.
  const MOST_TRIES = 2000; // If so many words do not settle whether a blank is safe, its letter stays.
  const fitted = new Map();

  // The cells of each run of two letters or more, across and down.
  function entriesOf(grid) {
    const rows = grid.split("/").map((row) => [...row]);
    const across = rows.map((row, r) => row.map((letter, c) => (letter === "#" ? "#" : r * (row.length + 1) + c)));
    const down = across[0].map((_, c) => across.map((row) => row[c]));
    const runs = [...across, ...down].flatMap((line) => line.join(" ").split("#"));
    return runs.map((run) => (run.match(/\d+/g) ?? []).map(Number)).filter((cells) => cells.length > 1);
  }

  function wordsOf(grid) {
    const letters = [...grid];
    return entriesOf(grid).map((cells) => cells.map((cell) => letters[cell]).join(""));
  }

  // The words that fit some letters, where "" is a blank. Each is a list of its letters.
  function fitting(dictionary, pattern) {
    if (!fitted.has(`${pattern}`)) {
      const last = pattern.findLastIndex(Boolean);
      const wider = last < 0 ? null : fitting(dictionary, pattern.map((letter, place) => (place === last ? "" : letter)));
      fitted.set(`${pattern}`, wider?.filter((word) => word[last] === pattern[last])
        ?? dictionary.words.map((word) => [...word]).filter((word) => word.length === pattern.length));
    }
    return fitted.get(`${pattern}`);
  }

  // Every way to fill the open entries, fewest choices first. It gives null, and so never passes
  // for one solution, once it has tried too many words.
  function* fillings(dictionary, letters, open, budget) {
    if (!open.length) return yield letters;
    const choices = open.map((cells) => ({ cells, words: fitting(dictionary, cells.map((cell) => letters[cell])) }));
    const [first, ...rest] = choices.sort((a, b) => a.words.length - b.words.length);
    for (const word of first.words) {
      if (budget.tries-- < 0) return yield null;
      const filled = [...letters];
      first.cells.forEach((cell, place) => { filled[cell] = word[place]; });
      yield* fillings(dictionary, filled, rest.map(({ cells }) => cells), budget);
    }
  }

  const lettersAt = (letters, cells) => cells.map((cell) => letters[cell]).sort();

  // With `fromLetters`, a solution must use just the letters that were taken out.
  function hasOneSolution(dictionary, answer, entries, blanks, fromLetters) {
    const given = answer.map((letter, cell) => (blanks.includes(cell) ? "" : letter));
    const open = entries.map(({ cells }) => cells).filter((cells) => cells.some((cell) => !given[cell]));
    for (const filled of fillings(dictionary, given, open, { tries: MOST_TRIES })) {
      if (!filled) return false;
      const isAllowed = !fromLetters || `${lettersAt(filled, blanks)}` === `${lettersAt(answer, blanks)}`;
      if (isAllowed && `${filled}` !== `${answer}`) return false;
    }
    return true;
  }

  // The same text always gives the same order, so a sheet can be printed again.
  function shuffled(items, text) {
    let state = [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2147483647, 1);
    const keys = new Map(items.map((item) => [item, state = (state * 48271 + 1) % 2147483647]));
    return [...items].sort((a, b) => keys.get(a) - keys.get(b));
  }

  function mostBlanks(grid, dictionary, levels, fromLetters) {
    const [answer, words] = [[...grid], wordsOf(grid)];
    const entries = entriesOf(grid).map((cells, place) => (
      // A line that is not in the dictionary is given whole. Any other keeps a letter.
      { cells, spare: dictionary.has(words[place]) ? cells.length - 1 : 0 }
    ));
    const cells = [...new Set(entries.flatMap((entry) => entry.cells))];
    const tried = Array.from({ length: ORDERS }, (_, order) => {
      let blanks = [];
      for (const { inAWord, share } of levels) {
        for (const cell of shuffled(cells, `${order}${grid}`).filter((one) => !blanks.includes(one))) {
          const more = [...blanks, cell];
          const isWithin = (entry) => entry.cells.filter((one) => more.includes(one)).length <= Math.min(inAWord, entry.spare);
          if (more.length <= share * cells.length && entries.every(isWithin) && hasOneSolution(dictionary, answer, entries, more, fromLetters)) blanks = more;
        }
      }
      return blanks;
    });
    return tried.sort((a, b) => b.length - a.length)[0];
  }

  // `puzzle` is the grid with . for each blank, and `letters` are those to choose from, if any.
  // `freeBlanks` counts the blanks that the dictionary settles without them.
  function puzzleOf(grid, dictionary, difficulty) {
    const levels = Object.values(LEVELS).slice(0, Object.keys(LEVELS).indexOf(difficulty) + 1);
    const free = mostBlanks(grid, dictionary, levels, false);
    // In a few small grids any one letter could be another. Only the letters to choose from settle those.
    const blanks = free.length ? free : mostBlanks(grid, dictionary, levels, true);
    const puzzle = [...grid].map((letter, cell) => (blanks.includes(cell) ? "." : letter)).join("");
    return { puzzle, letters: LEVELS[difficulty].showsLetters || !free.length ? lettersAt([...grid], blanks) : [], freeBlanks: free.length };
  }

  return { puzzleOf, wordsOf, shuffled };
})();

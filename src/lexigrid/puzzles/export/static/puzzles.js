// Each open cell is an <input>, so that a touch brings up the device's own keyboard.
// Cells are numbered from 0 in reading order. `solution` has null for a block.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const { puzzles, capitals } = JSON.parse(byId("data").textContent);
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  let puzzle, inputs, clueButtons, cursor, entry;
  let letters, revealed, wrong;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Storage may be forbidden, full or damaged. The puzzle then works without it.
  function recall(which) {
    try {
      const saved = JSON.parse(localStorage.getItem(`lexigrid puzzle ${which.id}`));
      if (saved.letters.length === which.solution.length) {
        return { letters: saved.letters.map(String), revealed: [...saved.revealed] };
      }
    } catch {}
    return which.unsaved ?? fresh(which);
  }

  function remember() {
    puzzle.unsaved = { letters, revealed: [...revealed] };
    try {
      localStorage.setItem(`lexigrid puzzle ${puzzle.id}`, JSON.stringify(puzzle.unsaved));
    } catch {}
  }

  function fresh(which) {
    const shown = which.solution.map((letter, cell) => (which.given.includes(cell) ? letter : ""));
    return { letters: shown, revealed: [] };
  }

  function restore(state) {
    [letters, revealed, wrong] = [state.letters, new Set(state.revealed), new Set()];
  }

  const openCells = () => [...puzzle.solution.keys()].filter((cell) => puzzle.solution[cell]);
  const isFixed = (cell) => puzzle.given.includes(cell) || revealed.has(cell);
  const isWrong = (cell) => letters[cell] && letters[cell] !== puzzle.solution[cell];
  const entriesAt = (cell) => puzzle.entries.filter((one) => one.cells.includes(cell));
  const firstEmpty = (one) => one.cells.find((cell) => !letters[cell]) ?? one.cells[0];
  const counted = (count, thing) => `${count} ${thing}${count === 1 ? " is" : "s are"}`;

  function open() {
    const asked = Math.trunc(Number(location.hash.slice(1))) || 1;
    const index = Math.min(Math.max(asked, 1), puzzles.length) - 1;
    puzzle = puzzles[index];
    restore(recall(puzzle));
    byId("choice").selectedIndex = index;
    byId("previous").disabled = index === 0;
    byId("next").disabled = index === puzzles.length - 1;
    byId("title").textContent = document.title = puzzle.title;
    byId("instructions").textContent = puzzle.instructions;
    buildGrid();
    buildClues();
    entry = puzzle.entries[0];
    cursor = firstEmpty(entry);
    show(progress());
  }

  function buildGrid() {
    const grid = byId("grid");
    grid.dir = byId("clues").dir = puzzle.leftwards ? "rtl" : "ltr";
    grid.style.setProperty("--columns", puzzle.width);
    grid.style.setProperty("--rows", puzzle.solution.length / puzzle.width);
    inputs = puzzle.solution.map((letter, cell) => letter && cellInput(cell));
    const cells = inputs.map((input, cell) => {
      const starting = puzzle.entries.find((one) => one.cells[0] === cell);
      const parts = [starting && element("span", {}, starting.number), input];
      return element("div", { className: "cell" }, ...parts.filter(Boolean));
    });
    grid.replaceChildren(...cells);
  }

  function cellInput(cell) {
    const input = element("input", { autocomplete: "off", autocapitalize: "characters", spellcheck: false });
    input.setAttribute("autocorrect", "off");
    let turns = false;
    input.addEventListener("pointerdown", () => (turns = document.activeElement === input));
    input.addEventListener("click", () => (turns ? turn() : moveTo(cell)));
    input.addEventListener("focus", () => cell !== cursor && moveTo(cell));
    input.addEventListener("keydown", pressed);
    input.addEventListener("input", (event) => changed(cell, event));
    input.addEventListener("compositionend", (event) => cell === cursor && changed(cell, event));
    return input;
  }

  function buildClues() {
    clueButtons = puzzle.entries.map((one) => {
      const choose = () => moveTo(firstEmpty(one), one.direction);
      const parts = [element("b", {}, one.number), element("bdi", {}, one.clue)];
      return element("button", { onclick: choose }, ...parts);
    });
    for (const direction of ["Across", "Down"]) {
      const buttons = clueButtons.filter((_, index) => puzzle.entries[index].direction === direction);
      byId(direction).replaceChildren(...buttons.map((button) => element("li", {}, button)));
    }
  }

  function show(status) {
    for (const cell of openCells()) {
      const input = inputs[cell];
      const own = entriesAt(cell).find((one) => one.direction === entry.direction) ?? entriesAt(cell)[0];
      const place = `letter ${own.cells.indexOf(cell) + 1} of ${own.cells.length}`;
      input.value = letters[cell];
      input.tabIndex = cell === cursor ? 0 : -1;
      input.setAttribute("aria-label", `${own.number} ${own.direction}, ${own.clue}, ${place}`);
      input.setAttribute("aria-invalid", wrong.has(cell));
      input.classList.toggle("given", puzzle.given.includes(cell));
      input.classList.toggle("revealed", revealed.has(cell));
      input.classList.toggle("word", entry.cells.includes(cell));
      input.classList.toggle("cursor", cell === cursor);
    }
    puzzle.entries.forEach((one, index) => {
      clueButtons[index].setAttribute("aria-current", one === entry);
      clueButtons[index].classList.toggle("filled", one.cells.every((cell) => letters[cell]));
    });
    byId("current-number").textContent = `${entry.number} ${entry.direction}`;
    byId("current-clue").textContent = entry.clue;
    if (status !== undefined) byId("status").textContent = status;
  }

  function progress() {
    if (!openCells().every((cell) => letters[cell])) return "";
    if (openCells().some(isWrong)) return "The grid is full, but something is not right.";
    return revealed.size ? "Finished, with help." : "Solved!";
  }

  function moveTo(cell, direction = entry.direction) {
    cursor = cell;
    entry = entriesAt(cell).find((one) => one.direction === direction) ?? entriesAt(cell)[0];
    show();
    inputs[cell].focus();
    inputs[cell].select();
  }

  function turn() {
    moveTo(cursor, entry.direction === "Across" ? "Down" : "Across");
  }

  function stepClue(step) {
    const all = puzzle.entries;
    const next = all.at((all.indexOf(entry) + step) % all.length);
    moveTo(firstEmpty(next), next.direction);
  }

  function write(cell, letter) {
    if (isFixed(cell)) return;
    letters[cell] = letter;
    wrong.delete(cell);
    remember();
    show(progress());
  }

  // Typing passes over no letter, so a whole answer can be typed across those that are there.
  function type(letter) {
    write(cursor, letter);
    const next = entry.cells[entry.cells.indexOf(cursor) + 1];
    if (next !== undefined) moveTo(next);
    else if (progress()) moveTo(cursor);
    else stepClue(1);
  }

  function rubOut() {
    const before = entry.cells[entry.cells.indexOf(cursor) - 1];
    if ((!letters[cursor] || isFixed(cursor)) && before !== undefined) moveTo(before);
    write(cursor, "");
  }

  // Phones' keyboards, and accents that take two keys, report text and not keys.
  function changed(cell, event) {
    if (cell !== cursor) return show();
    if (event.inputType?.startsWith("delete")) return rubOut();
    const typed = [...(event.data ?? "").normalize("NFC")];
    const unfinished = event.isComposing && !/^\p{L}$/u.test(typed.at(-1) ?? "");
    if (unfinished || (event.isComposing && !/[a-z]/i.test(puzzle.solution.join("")))) return;
    if (typed.at(-1) === " ") return turn();
    for (const symbol of event.isComposing ? typed.slice(-1) : typed) {
      const folded = capitals[symbol] ?? capitals[symbol.toLowerCase()] ?? symbol.toUpperCase();
      for (const letter of folded) if (/[\p{L}\p{M}]/u.test(letter)) type(letter);
    }
    moveTo(cursor);
  }

  function arrow([down, right]) {
    const direction = down ? "Down" : "Across";
    const canTurn = entriesAt(cursor).some((one) => one.direction === direction);
    if (entry.direction !== direction && canTurn) return turn();
    const step = down * puzzle.width + (puzzle.leftwards ? -right : right);
    const row = (cell) => Math.floor(cell / puzzle.width);
    const inLine = (cell) => cell in puzzle.solution && (down || row(cell) === row(cursor));
    let cell = cursor + step;
    while (inLine(cell) && !puzzle.solution[cell]) cell += step;
    if (inLine(cell)) moveTo(cell, direction);
  }

  function pressed(event) {
    const actions = {
      " ": turn,
      Enter: () => stepClue(event.shiftKey ? -1 : 1),
      Backspace: rubOut,
      Delete: () => write(cursor, ""),
    };
    const action = event.key in ARROWS ? () => arrow(ARROWS[event.key]) : actions[event.key];
    if (!action || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  function check() {
    wrong = new Set(openCells().filter(isWrong));
    const empty = openCells().filter((cell) => !letters[cell]).length;
    if (wrong.size) show(`${counted(wrong.size, "letter")} wrong.`);
    else show(empty ? `Nothing is wrong so far. ${counted(empty, "cell")} empty.` : progress());
  }

  function reveal(cells) {
    for (const cell of cells.filter((cell) => letters[cell] !== puzzle.solution[cell])) {
      write(cell, puzzle.solution[cell]);
      revealed.add(cell);
    }
    remember();
    show(progress());
  }

  function clear() {
    restore(fresh(puzzle));
    remember();
    show("");
  }

  const goTo = (index) => (location.hash = index + 1);
  const clicks = {
    "previous": () => goTo(puzzles.indexOf(puzzle) - 1),
    "next": () => goTo(puzzles.indexOf(puzzle) + 1),
    "previous-clue": () => stepClue(-1),
    "next-clue": () => stepClue(1),
    "check": check,
    "reveal-letter": () => reveal([cursor]),
    "reveal-word": () => reveal(entry.cells),
    "reveal": () => reveal(openCells()),
    "clear": clear,
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("choice").append(...puzzles.map((_, index) => new Option(`${index + 1} of ${puzzles.length}`)));
  byId("choice").addEventListener("change", (event) => goTo(event.target.selectedIndex));
  addEventListener("hashchange", open);
  addEventListener("pageshow", () => show());
  open();
  if (matchMedia("(pointer: fine)").matches) inputs[cursor].focus({ preventScroll: true });
})();

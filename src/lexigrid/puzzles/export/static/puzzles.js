// Each open cell is an <input>, so that a touch brings up the device's own keyboard.
// Cells are numbered from 0 in reading order. `solution` has null for a block.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const { puzzles, capitals } = JSON.parse(byId("data").textContent);
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const MOST_UNDONE = 20;
  const byTouch = matchMedia("(pointer: coarse)").matches;
  let puzzle, inputs, clueButtons, cursor, entry;
  let letters, revealed, wrong;
  let undoable; // For each Clear or Reveal, its name and the cells that it changed, as they were.
  let hasMoved; // Until the solver has moved, a click on the cursor's cell does not turn.
  let typedLast; // The entry whose last letter has just been typed, until the cursor moves again.

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const storageKey = () => `lexigrid puzzle ${puzzle.id}`;
  const blank = () => puzzle.solution.map((letter, cell) => (puzzle.given.includes(cell) ? letter : ""));

  // Storage may be forbidden, full or damaged. The puzzle then works without it.
  function stored() {
    try {
      const saved = JSON.parse(localStorage.getItem(storageKey()));
      if (saved.letters.length === puzzle.solution.length) {
        return { letters: saved.letters.map(String), revealed: [...saved.revealed], undoable: [...(saved.undoable ?? [])] };
      }
    } catch {}
    return { letters: blank(), revealed: [], undoable: [] };
  }

  function recall() {
    const saved = puzzle.unsaved ?? stored();
    [letters, revealed, undoable] = [saved.letters, new Set(saved.revealed), saved.undoable];
  }

  // Every change starts from what is stored, since another tab may have written meanwhile.
  function change(edit) {
    recall();
    edit();
    puzzle.unsaved = { letters, revealed: [...revealed], undoable };
    try {
      localStorage.setItem(storageKey(), JSON.stringify(puzzle.unsaved));
      puzzle.unsaved = null;
    } catch {}
    show(progress());
  }

  // Show what another tab has written.
  function catchUp() {
    const before = letters;
    recall();
    const differing = openCells().filter((cell) => letters[cell] !== before[cell]);
    for (const cell of differing) wrong.delete(cell);
    if (differing.length) show(progress());
  }

  const openCells = () => [...puzzle.solution.keys()].filter((cell) => puzzle.solution[cell]);
  const isFixed = (cell) => puzzle.given.includes(cell) || revealed.has(cell);
  const isWrong = (cell) => letters[cell] && letters[cell] !== puzzle.solution[cell];
  const entriesAt = (cell) => puzzle.entries.filter((one) => one.cells.includes(cell));
  const isFull = (one) => one.cells.every((cell) => letters[cell]);
  const counted = (count, thing) => `${count} ${thing}${count === 1 ? " is" : "s are"}`;

  function open() {
    const asked = Math.trunc(Number(location.hash.slice(1))) || 1;
    const index = Math.min(Math.max(asked, 1), puzzles.length) - 1;
    puzzle = puzzles[index];
    recall();
    [wrong, hasMoved, typedLast] = [new Set(), false, null];
    byId("choice").selectedIndex = index;
    byId("previous").disabled = index === 0;
    byId("next").disabled = index === puzzles.length - 1;
    byId("title").textContent = document.title = puzzle.title;
    byId("instructions").textContent = puzzle.instructions;
    buildGrid();
    buildClues();
    entry = puzzle.entries.find((one) => !isFull(one)) ?? puzzle.entries[0];
    cursor = entry.cells[0];
    show(progress());
    const choosingByKeys = byId("choice").matches(":focus") && byId("choice").dataset.keyed;
    if (!byTouch && !choosingByKeys) inputs[cursor].focus({ preventScroll: true });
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
    input.addEventListener("pointerdown", () => (turns = hasMoved && document.activeElement === input));
    input.addEventListener("click", () => (turns ? turn() : moveTo(cell)));
    input.addEventListener("focus", () => cell !== cursor && moveTo(cell));
    input.addEventListener("keydown", pressed);
    input.addEventListener("input", (event) => changed(cell, event));
    input.addEventListener("compositionend", (event) => cell === cursor && changed(cell, event));
    return input;
  }

  function buildClues() {
    clueButtons = puzzle.entries.map((one) => {
      const parts = [element("b", {}, one.number), element("bdi", {}, one.clue)];
      return element("button", { onclick: () => enter(one) }, ...parts);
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
      clueButtons[index].classList.toggle("filled", isFull(one));
    });
    for (const one of entriesAt(cursor)) bringIntoList(clueButtons[puzzle.entries.indexOf(one)]);
    byId("current-number").textContent = `${entry.number} ${entry.direction}`;
    byId("current-clue").textContent = entry.clue;
    byId("undo").hidden = !undoable.length;
    byId("undo").textContent = `Undo ${undoable.at(-1)?.name}`;
    if (status !== undefined) byId("status").textContent = status;
  }

  // Scrolls the clue's own list. `scrollIntoView` would move the page too, away from the grid.
  function bringIntoList(button) {
    const list = button.closest("ol");
    const least = button.offsetTop + button.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), button.offsetTop);
  }

  function progress() {
    if (!openCells().every((cell) => letters[cell])) return "";
    if (openCells().some(isWrong)) return "The grid is full, but something is not right.";
    return revealed.size ? "Finished, with help." : "Solved!";
  }

  function moveTo(cell, direction = entry.direction) {
    if (cell !== cursor) typedLast = null;
    [cursor, hasMoved] = [cell, true];
    entry = entriesAt(cell).find((one) => one.direction === direction) ?? entriesAt(cell)[0];
    show();
    inputs[cell].focus();
    inputs[cell].select();
  }

  function turn() {
    typedLast = null;
    moveTo(cursor, entry.direction === "Across" ? "Down" : "Across");
  }

  // An entry is entered at its first cell and typing passes over none, so an answer is typed whole.
  function enter(one) {
    typedLast = null;
    moveTo(one.cells[0], one.direction);
  }

  // The entry so many steps on. The last is followed by the first.
  function entryAfter(steps) {
    return puzzle.entries.at((puzzle.entries.indexOf(entry) + steps) % puzzle.entries.length);
  }

  function put(cell, letter, isRevealed = false) {
    letters[cell] = letter;
    wrong.delete(cell);
    if (isRevealed) revealed.add(cell);
    else revealed.delete(cell);
  }

  function write(cell, letter) {
    change(() => isFixed(cell) || put(cell, letter));
  }

  function type(letter) {
    write(cursor, letter);
    typedLast = null;
    const next = entry.cells[entry.cells.indexOf(cursor) + 1];
    if (next !== undefined) return moveTo(next);
    const ended = entry;
    const unfinished = puzzle.entries.map((_, steps) => entryAfter(steps + 1)).find((one) => !isFull(one));
    if (!unfinished) return moveTo(cursor);
    enter(unfinished);
    typedLast = ended;
  }

  // Empties the cursor's cell. If there is nothing to take there, it empties the cell before.
  function rubOut() {
    const place = entry.cells.indexOf(cursor);
    const toEnd = (one) => moveTo(one.cells.at(-1), one.direction);
    if (typedLast) toEnd(typedLast);
    else if (!letters[cursor] || isFixed(cursor)) {
      if (place > 0) moveTo(entry.cells[place - 1]);
      else if (entry !== puzzle.entries[0]) toEnd(entryAfter(-1));
    }
    typedLast = null;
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
    if (event.isComposing || event.altKey) return;
    const step = event.shiftKey ? -1 : 1;
    const hasNeighbour = puzzle.entries[puzzle.entries.indexOf(entry) + step];
    const plain = {
      " ": turn,
      Enter: () => enter(entryAfter(step)),
      Tab: hasNeighbour && (() => enter(entryAfter(step))), // Past either end, Tab leaves the grid.
      Home: () => moveTo(entry.cells[0]),
      End: () => moveTo(entry.cells.at(-1)),
      Backspace: rubOut,
      Delete: () => write(cursor, ""),
      Escape: () => byId("check").focus(),
    };
    const actions = event.ctrlKey || event.metaKey ? { z: undo } : plain;
    const action = actions === plain && event.key in ARROWS ? () => arrow(ARROWS[event.key]) : actions[event.key];
    if (!action) return;
    event.preventDefault();
    if (action !== rubOut) typedLast = null;
    action();
  }

  function check() {
    wrong = new Set(openCells().filter(isWrong));
    const empty = openCells().filter((cell) => !letters[cell]).length;
    if (wrong.size) show(`${counted(wrong.size, "letter")} wrong.`);
    else show(empty ? `Nothing is wrong so far. ${counted(empty, "cell")} empty.` : progress());
  }

  // Give cells the letters of another grid, in a way that can be undone.
  function overwrite(name, cells, grid, isRevealed) {
    change(() => {
      const differing = cells.filter((cell) => letters[cell] !== grid[cell]);
      if (!differing.length) return;
      const before = differing.map((cell) => [cell, letters[cell], revealed.has(cell)]);
      undoable = [...undoable, { name, before }].slice(-MOST_UNDONE);
      for (const cell of differing) put(cell, grid[cell], isRevealed);
    });
  }

  function undo() {
    change(() => undoable.pop()?.before.forEach((was) => put(...was)));
  }

  const reveal = (name, cells) => overwrite(name, cells, puzzle.solution, true);
  const tools = {
    "check": check,
    "reveal-letter": () => reveal("Reveal letter", [cursor]),
    "reveal-word": () => reveal("Reveal word", entry.cells),
    "reveal": () => reveal("Reveal all", openCells()),
    "clear": () => overwrite("Clear", openCells(), blank(), false),
    "undo": undo,
  };
  // A tool leaves the keyboard with the grid. On a touch screen it raises none that was down.
  for (const [id, action] of Object.entries(tools)) {
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
    byId(id).addEventListener("click", () => {
      action();
      if (!byTouch || document.activeElement !== document.body) moveTo(cursor);
    });
  }

  const goTo = (index) => (location.hash = index + 1);
  byId("previous").addEventListener("click", () => goTo(puzzles.indexOf(puzzle) - 1));
  byId("next").addEventListener("click", () => goTo(puzzles.indexOf(puzzle) + 1));
  byId("previous-clue").addEventListener("click", () => enter(entryAfter(-1)));
  byId("next-clue").addEventListener("click", () => enter(entryAfter(1)));
  byId("choice").addEventListener("keydown", ({ target }) => (target.dataset.keyed = "yes"));
  byId("choice").addEventListener("pointerdown", ({ target }) => delete target.dataset.keyed);
  byId("choice").append(...puzzles.map((_, index) => new Option(`${index + 1} of ${puzzles.length}`)));
  byId("choice").addEventListener("change", (event) => goTo(event.target.selectedIndex));
  addEventListener("hashchange", open);
  addEventListener("storage", catchUp);
  addEventListener("focus", catchUp);
  addEventListener("pageshow", () => (recall(), show()));
  open();
})();

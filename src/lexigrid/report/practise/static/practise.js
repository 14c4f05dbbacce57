// The Practise page: deal a board, take the player's words, and keep the game through a reload.
"use strict";

class Practise {
  static SETUP = ["mode", "length", "typed", "clock"];

  constructor(dictionary, edition, { study, levels, hidden }) {
    Object.assign(this, { dictionary, levels, ranks: new Map(study), game: null });
    this.key = `lexigrid-game:${dictionary.name}:${edition.part}`;
    this.rules = new Rules(edition, dictionary.words);
    this.dealer = new Dealer(this.rules, hidden);
    this.memory = new Memory(dictionary.name);
    this.page = Object.fromEntries(Array.from(document.querySelectorAll("main [id]"), (one) => [one.id, one]));
    this.lists = new WordLists(this);
    this.tracer = new Tracer(this.page.board, (path) => this.traced(path), () => this.add());
    this.listen();
    this.page.deal.disabled = this.page.progress.hidden = false;
    // A new tab goes on with a game that was left unfinished in another.
    const resumed =
      this.resume(() => sessionStorage.getItem(this.key), () => true) ||
      this.resume(() => localStorage.getItem(this.key), ({ begun }) => begun);
    if (!resumed) this.deal();
    this.lists.showProgress();
  }

  listen() {
    const { page } = this;
    const on = (target, type, act) =>
      target.addEventListener(type, (event) => {
        if (type === "submit") event.preventDefault();
        act(event);
      });
    on(page.setup, "submit", () => this.deal() && this.bringIntoPlay());
    on(page.next, "click", () => (page.mode.value === "typed" ? this.askForBoard() : this.deal() && this.bringIntoPlay()));
    on(page.mode, "change", () => (page.mode.value === "typed" ? this.askForBoard() : this.setupChanged()));
    on(page.length, "change", () => this.setupChanged());
    on(page.clock, "change", () => this.clockChanged());
    on(page.entry, "submit", () => this.add());
    on(page.word, "input", () => (this.typed(), this.save()));
    on(page.finish, "click", () => this.finish());
    on(window, "resize", () => this.fitBoard());
    on(window, "storage", (event) => this.otherTabWrote(event));
  }

  // Whether the player has put anything into the game that a new board would end.
  get begun() {
    const { game } = this;
    return Boolean(game && !game.over && (game.found.size || game.wrong.size || this.page.word.value));
  }

  save() {
    const { page, game, begun } = this;
    const fields = Object.fromEntries([...Practise.SETUP, "word"].map((name) => [name, page[name].value]));
    const saved = JSON.stringify({ fields, game, begun, aside: page.game.hidden });
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(this.key, saved);
    } catch {} // The progress card says when the browser stores nothing.
  }

  // Says whether `read` gave a saved game that is `wanted`. Storage may be forbidden, empty or damaged.
  resume(read, wanted) {
    const { page } = this;
    try {
      const saved = JSON.parse(read());
      if (!wanted(saved)) return false;
      this.game = new Game(this.rules, this.dictionary, saved.game);
      for (const [name, value] of Object.entries(saved.fields)) page[name].value = value;
      this.show();
      if (saved.aside) this.putAside();
      return true;
    } catch {
      return false;
    }
  }

  otherTabWrote({ key, newValue }) {
    // A game that is open in two tabs must count only once.
    if (key === this.key && !this.game?.over) this.resume(() => newValue, ({ game }) => game.over && game.id === this.game.id);
    if (key !== this.memory.key) return;
    this.memory.load();
    this.lists.showProgress();
  }

  showSetup() {
    const { page } = this;
    page["length-label"].hidden = !["study", "missed"].includes(page.mode.value);
    page["typed-label"].hidden = page.mode.value !== "typed";
    page.deal.textContent = page.mode.value === "typed" ? "Play it" : "New board";
    page.problem.textContent = "";
  }

  // A game that has begun goes on, and the new choice holds from the next board.
  setupChanged() {
    if (!this.begun) return this.deal();
    this.show();
    this.say("Your choice holds from the next board.");
    this.lists.showProgress();
  }

  clockChanged() {
    if (!this.game) return;
    this.game.secondsLeft = Number(this.page.clock.value);
    this.runClock();
  }

  askForBoard() {
    this.page.typed.value = "";
    this.putAside();
    this.page.typed.focus();
  }

  // The game waits, with its clock stopped, while a board is typed in.
  putAside() {
    this.page.game.hidden = true;
    this.showSetup();
    this.runClock();
  }

  // On a touch screen, focus would raise a keyboard over the board.
  bringIntoPlay() {
    if (!matchMedia("(pointer: coarse)").matches) this.page.word.focus({ preventScroll: true });
    document.querySelector(".playing").scrollIntoView({ block: "nearest" });
  }

  // Tell the style sheet how much of the screen's height the board must leave to all else.
  fitBoard() {
    const { board } = this.page;
    if (this.page.game.hidden || this.game?.over) return;
    const besides = board.parentElement.offsetHeight - board.offsetHeight;
    board.style.setProperty("--taken", `${this.page.game.getBoundingClientRect().top + scrollY + besides}px`);
  }

  // Compares two words: the better one to learn comes first.
  order = (a, b) => {
    const level = (word) => this.levels[this.dictionary.indexOf(word)] ?? 1e9; // Null if it is not a study word.
    const key = (word) => [this.memory.known.has(word), level(word), this.ranks.get(word) ?? 1e9];
    const theirs = key(b);
    return key(a).map((part, index) => part - theirs[index]).find(Boolean) ?? (a < b ? -1 : 1);
  };

  // Whether a word can be laid on the boards that the setup asks for.
  suits = (word) => {
    const { page, dictionary } = this;
    const wanted = page["length-label"].hidden ? 0 : Number(page.length.value);
    const fits = wanted ? letterCount(word) === wanted : letterCount(word) >= this.rules.shortest;
    return fits && dictionary.has(word) && !dictionary.isHidden(word) && this.dealer.canHold(word);
  };

  // {board, targets, note}, for any setup but a typed board.
  choose() {
    const { memory, dealer } = this;
    const mode = this.page.mode.value;
    if (mode === "random") return { board: dealer.roll() };
    const own = mode === "missed" ? memory.wordsToDeal([...memory.missed.keys()].sort(this.order), this.suits) : [];
    const targets = own.length ? own : memory.wordsToDeal(this.ranks.keys(), this.suits);
    if (!targets.length) return { board: dealer.roll(), note: "No word is left to learn, so this board is random." };
    const note = mode === "missed" && !own.length ? "No missed word is waiting." : "";
    return { board: dealer.rollWith(targets) ?? dealer.roll(), targets, note };
  }

  // Says whether there is a new board.
  deal() {
    const { page, rules, dictionary } = this;
    this.showSetup();
    let typed;
    try {
      typed = page.mode.value === "typed" && { board: rules.read(page.typed.value, (text) => dictionary.fold(text)) };
    } catch (error) {
      page.problem.textContent = `${error.message} Split the rows with /, and write [th] for a two-letter face and # for a block.`;
      return false;
    }
    if (this.begun) this.end([]); // A game that is given up keeps its finds, and has no misses.
    const chosen = typed || this.choose();
    if (!chosen.board) {
      this.putAside();
      page.problem.textContent = "Every board that these dice rolled spells a word that is hidden as offensive. Type a board in, or change `offensive` in the config.";
      return false;
    }
    this.game = new Game(rules, dictionary, { ...chosen, secondsLeft: Number(page.clock.value) });
    page.word.value = "";
    this.show();
    this.lists.showProgress();
    return true;
  }

  // Draw the game as it stands.
  show() {
    const { page, game } = this;
    this.showSetup();
    this.view = new BoardView(page.board, game.board, "button", (face) => this.rules.letterValue(face));
    this.tracer.follow(game.over ? null : this.view);
    page.game.hidden = false;
    page.entry.hidden = page.hint.hidden = game.over;
    page.result.hidden = page.review.hidden = !game.over;
    this.say("");
    this.showWords();
    if (game.over) this.lists.showReview();
    else this.typed();
    this.runClock();
    this.fitBoard();
  }

  showWords() {
    const { page, game, dictionary } = this;
    page.tally.textContent = `${counted(game.points(game.found), "point")} · ${game.found.size} of ${counted(game.paths.size, "word")}`;
    const found = [...game.found].map((word) => chip(dictionary.spelling(word), `+${game.points([word]).toLocaleString("en")}`));
    page.found.replaceChildren(...found.reverse());
    page.wrong.replaceChildren(...[...game.wrong].map(([word, reason]) => chip(word, reason)).reverse());
    page.refused.hidden = !game.wrong.size;
    page.hint.replaceChildren(game.note || (game.targets.length ? "To learn:" : ""), ...game.targets.map((word) => this.slot(word)));
  }

  // A word to learn shows as a dot for each letter until it is found. Pressing it gives its meaning.
  slot(word) {
    const isFound = this.game.found.has(word);
    const text = isFound ? this.dictionary.spelling(word) : "•".repeat(letterCount(word));
    const onclick = () => {
      if (!isFound) this.game.hinted.add(word);
      this.say(this.lists.meaning(word, !isFound));
      this.save();
    };
    const slot = element("button", { className: isFound ? "slot right" : "slot", title: "Show its meaning", onclick }, text);
    slot.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the keyboard.
    if (!isFound) slot.setAttribute("aria-label", `A word of ${counted(letterCount(word), "letter")}`);
    return slot;
  }

  say(message, tone = "") {
    this.page.verdict.className = `verdict ${tone}`;
    this.page.verdict.replaceChildren(message);
  }

  // The clock runs only while the game is on show, so it stops while the page is closed.
  runClock() {
    const { page, game } = this;
    clearInterval(this.ticking);
    page.time.textContent = "";
    this.save();
    if (page.game.hidden || game.over || !game.secondsLeft) return;
    const end = Date.now() + 1000 * game.secondsLeft;
    const tick = () => {
      const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      page.time.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      page.time.classList.toggle("late", left <= 10);
      if (left === game.secondsLeft) return;
      game.secondsLeft = left;
      if (left) this.save();
      else this.finish();
    };
    this.ticking = setInterval(tick, 200);
    tick();
  }

  // The path spells the last word in the box. Any before it stay.
  traced(path) {
    const { word } = this.page;
    const before = word.value.match(/^.*[\s,;]/s)?.[0] ?? "";
    word.value = before + path.map((place) => this.game.board.faces[place]).join("");
    this.view.show(path);
  }

  typed() {
    const last = this.page.word.value.split(/[\s,;]/).at(-1);
    this.tracer.path = Rules.findPath(this.game.board, this.dictionary.fold(last)) ?? [];
    this.view.show(this.tracer.path);
  }

  // Take the words in the box, of which there may be many if they were pasted.
  add() {
    const { page, game } = this;
    const words = game.wordsIn(page.word.value);
    const faults = words.map((word) => game.add(word));
    const right = words.filter((_, index) => !faults[index]);
    const points = `+${game.points(right).toLocaleString("en")}`;
    if (words.length > 1) this.say(`${right.length} of ${words.length} words count: ${points}`, right.length ? "right" : "wrong");
    else if (faults[0]) this.say(`“${words[0]}” is ${faults[0]}.`, "wrong");
    else if (words.length) this.say(`${this.dictionary.spelling(words[0])} ${points}${game.targets.includes(words[0]) ? ": a word to learn!" : ""}`, "right");
    page.word.value = "";
    this.tracer.clear();
    this.showWords();
    this.save();
  }

  // Close the game, with the words still in the box. Those of `sought` that were not found are misses.
  end(sought) {
    const { game } = this;
    this.add();
    game.over = true;
    this.memory.record([...game.found].filter((word) => !this.dictionary.isHidden(word)), game.unfound(sought), game.hinted);
  }

  finish() {
    const { game } = this;
    this.end(game.targets);
    this.show();
    this.view.show(game.paths.get(game.unfound(game.targets)[0]) ?? []);
    this.page.score.focus({ preventScroll: true });
    this.page.result.scrollIntoView({ block: "nearest" });
  }
}

const practise = (async () => {
  const edition = JSON.parse(document.getElementById("rules").textContent);
  try {
    const dictionary = await lexigrid.dictionary();
    return new Practise(dictionary, edition, await dictionary.part(edition.part));
  } catch (error) {
    document.getElementById("problem").textContent = `The words could not be loaded: ${error.message}. Run lexigrid again to rebuild this page.`;
  }
})();

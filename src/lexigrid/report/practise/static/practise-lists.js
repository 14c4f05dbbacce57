// The lists of words on the page: a finished game's review, and the player's progress.
"use strict";

class WordLists {
  static MISSED_AT_ONCE = 20;

  // `practise` is the page's Practise object.
  constructor(practise) {
    const { page, dictionary, memory } = practise;
    Object.assign(this, { practise, page, dictionary, memory });
    page.more.addEventListener("click", () => this.listMissed(Infinity));
    page.export.addEventListener("click", () => this.exportKnown());
    page.forget.addEventListener("click", () => {
      if (confirm("Forget all the words that you know or are learning?")) memory.forget();
      this.showProgress();
    });
  }

  showReview() {
    const { page, practise, dictionary } = this;
    const { game } = practise;
    const unfound = game.unfound(game.paths.keys());
    const shown = unfound.filter((word) => !dictionary.isHidden(word));
    this.missed = shown.filter((word) => !game.targets.includes(word)).sort(practise.order);
    page.score.textContent = `You scored ${game.points(game.found).toLocaleString("en")} of ${counted(game.points(game.paths.keys()), "point")}`;
    page.lesson.hidden = !game.targets.length;
    page["lesson-title"].textContent = `Words to learn: you found ${game.targets.length - game.unfound(game.targets).length} of ${game.targets.length}`;
    page["lesson-words"].replaceChildren(...game.targets.map((word) => this.reviewItem(word)));
    const hidden = unfound.length - shown.length;
    const noun = game.targets.length ? "other word" : "word";
    page["missed-title"].textContent = [
      `You missed ${this.missed.length + hidden ? counted(this.missed.length + hidden, noun) : `no ${noun}`}`,
      this.missed.length > 1 ? ", best to learn first" : "",
      hidden ? ` (${hidden} hidden as offensive)` : "",
    ].join("");
    page.missed.replaceChildren();
    this.listMissed(WordLists.MISSED_AT_ONCE);
  }

  listMissed(most) {
    const { page, missed } = this;
    page.missed.append(...missed.slice(page.missed.children.length, most).map((word) => this.reviewItem(word)));
    page.more.hidden = missed.length <= most;
    page.more.textContent = `Show all ${missed.length.toLocaleString("en")}`;
    this.showProgress();
  }

  reviewItem(word) {
    const { game, view: large, ranks } = this.practise;
    const path = game.paths.get(word);
    const small = element("button", { className: "play-board small", lang: this.page.board.lang, dir: "ltr", onclick: () => large.show(path) });
    const view = new BoardView(small, game.board);
    view.show(path);
    small.setAttribute("aria-label", `Path: ${path.map((place) => view.spot(place)).map(([column, row]) => `row ${row + 1} column ${column + 1}`).join(", ")}`);

    const hooked = this.hooked(word).map((one) => this.dictionary.spelling(one));
    const facts = [
      counted(game.points([word]), "point"),
      ranks.has(word) && `study word ${ranks.get(word).toLocaleString("en")}`,
      hooked.length && `hooks: ${hooked.join(", ")}`,
    ];
    const outcome = game.found.has(word) ? element("span", { className: "right" }, "✓ found") : element("span", { className: "wrong" }, "missed");
    const beside = game.targets.includes(word) ? [outcome] : [];
    const card = this.card(word, beside, game.targets.includes(word) ? [] : [this.toggle(word, "learn")]);
    card.append(element("p", { className: "aside" }, facts.filter(Boolean).join(" · ")));
    return element("li", {}, small, card);
  }

  // A word with its meaning. `showProgress` fills in how far along it is, and presses its buttons.
  card(word, beside = [], buttons = []) {
    const name = element("span", {}, element("b", { dir: "auto" }, this.dictionary.spelling(word)), " ", ...beside);
    const heading = element("p", { className: "heading" }, name, ...buttons, this.toggle(word, "know"));
    const card = element("div", { className: "word-card" }, heading, this.meaning(word), element("p", { className: "standing" }));
    card.dataset.word = word;
    return card;
  }

  toggle(word, className) {
    const onclick = ({ target }) => {
      if (className === "know") this.memory.toggleKnown(word);
      else this.memory.toggleLearning(word);
      this.showProgress(this.page.learning.contains(target));
    };
    return element("button", { className, onclick }, className === "know" ? "I know it" : "Learn it");
  }

  // An element that is filled once the meanings have loaded. As a hint, it has the word blanked out.
  meaning(word, asHint = false) {
    const holder = element("span", { className: "meaning", dir: "auto" });
    const blanked = (one) => (asHint && this.dictionary.fold(one) === word ? "•".repeat(letterCount(word)) : one);
    const fill = (found) => {
      holder.append(found?.text.replace(/[\p{L}\p{M}]+/gu, blanked) ?? element("i", { className: "aside" }, "No meaning found"));
      if (found?.source?.includes("model-written")) holder.append(" ", element("small", {}, "(model-written)"));
    };
    this.dictionary.meaning(word).then(fill, () => holder.append("The meanings could not be loaded."));
    return holder;
  }

  // The words that one more letter makes, at either end.
  hooked(word) {
    const { dictionary } = this;
    this.alphabet ??= [...new Set(dictionary.words.join(""))].sort();
    const longer = [...this.alphabet.map((letter) => letter + word), ...this.alphabet.map((letter) => word + letter)];
    return [...new Set(longer)].filter((one) => dictionary.has(one) && !dictionary.isHidden(one));
  }

  // How far along a word is, and when it comes back.
  standing(word, working) {
    const { memory } = this;
    const pips = (finds) => {
      const drawing = element("span", { className: "pips" }, "●".repeat(finds).padEnd(Memory.FINDS_TO_LEARN, "○"));
      drawing.setAttribute("aria-hidden", "true");
      return drawing;
    };
    if (memory.learnt.has(word)) return [pips(Memory.FINDS_TO_LEARN), `Learnt · ${this.nextReview(word)}`];
    if (!memory.learning.has(word)) return memory.known.has(word) ? ["Known"] : [];
    const { due, finds } = memory.learning.get(word);
    const back = due > memory.boards ? `back in ${counted(due - memory.boards + 1, "board")}` : "due now";
    return [pips(finds), `${finds} of ${Memory.FINDS_TO_LEARN} finds · ${working.includes(word) ? back : "waiting its turn"}`];
  }

  nextReview(word) {
    const days = Math.ceil((this.memory.learnt.get(word).due - Date.now()) / (24 * Memory.HOUR));
    return days > 0 ? `back in ${counted(days, "day")}` : "due now";
  }

  // With `keepCards`, a word that has left the working set stays on show, so a press can be undone.
  showProgress(keepCards = false) {
    const { page, memory } = this;
    const working = memory.workingSet(this.practise.suits);
    const warning = memory.lasting ? "" : "This browser stores nothing, so export your words before you leave. ";
    const learnt = memory.learnt.size ? ` You have learnt ${memory.learnt.size.toLocaleString("en")} of them here.` : "";
    page.remembered.textContent = `${warning}After ${counted(memory.boards, "board")}, you know ${counted(memory.known.size, "word")}.${learnt}`;
    page["learning-title"].textContent = working.length ? `You are learning ${counted(working.length, "word")}` : "Words that you are learning will show here";
    if (!keepCards) page.learning.replaceChildren();
    const onShow = Array.from(page.learning.querySelectorAll(".word-card"), (card) => card.dataset.word);
    page.learning.append(...working.filter((word) => !onShow.includes(word)).map((word) => element("li", {}, this.card(word))));

    const soonest = (a, b) => memory.learnt.get(a).due - memory.learnt.get(b).due;
    this.showFolded(page.learnt, "Learnt", [...memory.learnt.keys()].sort(soonest), (word) => this.nextReview(word));
    const waiting = [...memory.learning, ...memory.missed].filter(([word]) => !working.includes(word));
    const finds = new Map(waiting.map(([word, card]) => [word, card.finds]));
    this.showFolded(page.waiting, "Waiting their turn", [...finds.keys()], (word) => (finds.get(word) ? counted(finds.get(word), "find") : ""));

    for (const card of document.querySelectorAll(".word-card")) {
      const { word } = card.dataset;
      card.querySelector(".standing").replaceChildren(...this.standing(word, working));
      card.querySelector(".know").hidden = memory.learnt.has(word);
      card.querySelector(".know").setAttribute("aria-pressed", memory.known.has(word));
      card.querySelector(".learn")?.setAttribute("aria-pressed", memory.learning.has(word));
    }
    page.export.disabled = !memory.known.size;
  }

  // Fill a <details> with words, each with a remark.
  showFolded(details, title, words, remark) {
    const shown = words.filter((word) => !this.dictionary.isHidden(word));
    details.hidden = !shown.length;
    details.querySelector("summary").textContent = `${title}: ${counted(shown.length, "word")}`;
    const chips = document.createDocumentFragment();
    for (const word of shown) chips.append(chip(this.dictionary.spelling(word), remark(word)));
    details.querySelector("ul").replaceChildren(chips);
  }

  exportKnown() {
    const text = [...this.memory.known].sort().map((word) => `${word}\n`);
    const href = URL.createObjectURL(new Blob(text, { type: "text/plain;charset=utf-8" }));
    element("a", { href, download: `${this.dictionary.name}-known.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

const { counted } = lexigrid.wording;
const chip = (word, remark) => element("li", {}, element("bdi", {}, word), " ", element("small", {}, remark));

// What the player knows and is learning, and when each word comes back. The browser keeps it, for
// each dictionary.
//
// A word that was laid on a board and missed goes into `learning`, where time is counted in boards.
// Two finds move it to `learnt`, where time is counted in days. Other missed words are not kept.
"use strict";

class Memory {
  static WORKING_SET = 8;
  static WORDS_A_BOARD = 4;
  static NEW_WORDS_A_BOARD = 2;
  static FINDS_TO_LEARN = 2;
  static BOARDS_AFTER_MISS = 1;
  static BOARDS_AFTER_FIND = 2;
  static DAYS_TO_REVIEW = [1, 3, 7, 21, 60, 180];
  static HOURS_EARLY = 4; // So that tomorrow's practice need not start as late as today's ended.
  static HOUR = 60 * 60 * 1000;

  constructor(dictionary) {
    this.key = `lexigrid-practise:${dictionary}`;
    this.lasting = true; // False if the browser refuses to store anything.
    this.load();
  }

  load() {
    if (!this.lasting) return;
    let stored = {};
    try {
      stored = JSON.parse(localStorage.getItem(this.key)) ?? {};
    } catch (error) {
      this.lasting = error instanceof SyntaxError;
    }
    this.take(stored);
  }

  take(stored) {
    const listed = (items) => (Array.isArray(items) ? items : []);
    const cards = (pairs) => new Map(listed(pairs).filter((pair) => pair?.[1]?.due >= 0));
    this.boards = Number(stored.boards) || 0;
    this.known = new Set(listed(stored.known)); // The learnt words are among them.
    this.learning = cards(stored.learning); // To {due, finds, step}, in the order of their turns.
    this.learnt = cards(stored.learnt); // To {due, step}. `step` is a place in DAYS_TO_REVIEW.
    // A record of the first layout has every missed word, and lists as `taught` those that were
    // laid on a board. These are being learnt. The others keep their finds until their turn comes.
    this.missed = cards(stored.missed);
    for (const word of listed(stored.taught)) if (this.missed.has(word)) this.startLearning(word);
  }

  // Reads first, since another tab may have written meanwhile.
  change(edit) {
    this.load();
    edit();
    const lists = ["known", "learning", "learnt", "missed"].map((name) => [name, [...this[name]]]);
    try {
      localStorage.setItem(this.key, JSON.stringify({ boards: this.boards, ...Object.fromEntries(lists) }));
    } catch {
      this.lasting = false;
    }
  }

  // The words whose turn it is to be learnt, among those that `suit` the boards in use.
  workingSet(suit) {
    return firstOf(this.learning.keys(), Memory.WORKING_SET, suit);
  }

  // The words to lay on the next board, those in most need first. `fresh` offers new ones, in order.
  wordsToDeal(fresh, suit) {
    this.load();
    const soonest = (cards) => (a, b) => cards.get(a).due - cards.get(b).due;
    const fewestFinds = (a, b) => this.learning.get(a).finds - this.learning.get(b).finds;
    const working = this.workingSet(suit).sort(fewestFinds).sort(soonest(this.learning));
    const due = working.filter((word) => this.learning.get(word).due <= this.boards);
    const overdue = [...this.learnt.keys()].filter((word) => this.isUpForReview(word)).sort(soonest(this.learnt));
    const reviews = firstOf(overdue, Memory.WORDS_A_BOARD, suit);
    const room = Math.min(Memory.WORKING_SET - working.length, Memory.NEW_WORDS_A_BOARD);
    const added = firstOf(fresh, room, (word) => !this.known.has(word) && !this.learning.has(word) && suit(word));
    // One review goes second, so that a full working set cannot keep them all waiting.
    const words = [...due.splice(0, 1), ...reviews.splice(0, 1), ...due, ...reviews, ...added];
    return words.length ? words.slice(0, Memory.WORDS_A_BOARD) : working.slice(0, 1);
  }

  isUpForReview(word) {
    return this.learnt.get(word)?.due <= Date.now();
  }

  // A finished board: the words found on it, and those that were laid on it and missed. A new word
  // that was found only with a hint is not yet known, so it is learnt like a missed one.
  record(found, missed, hinted) {
    this.change(() => {
      this.boards++;
      for (const word of found) if (hinted.has(word) && !this.known.has(word)) this.startLearning(word);
      for (const word of found) this.countFind(word);
      for (const word of missed) this.countMiss(word);
    });
  }

  countFind(word) {
    const card = this.learning.get(word) ?? this.missed.get(word);
    if (this.isUpForReview(word)) this.setLearnt(word, this.learnt.get(word).step + 1);
    else if (!card) this.known.add(word);
    else if (++card.finds < Memory.FINDS_TO_LEARN) card.due = this.boards + Memory.BOARDS_AFTER_FIND;
    else if (this.learning.has(word)) this.setLearnt(word, card.step ?? 0);
    else this.setKnown(word);
  }

  // A miss brings a word back soon, and takes away none of its finds.
  countMiss(word) {
    if (this.isUpForReview(word)) {
      const card = { finds: Memory.FINDS_TO_LEARN - 1, step: Math.max(0, this.learnt.get(word).step - 1) };
      this.drop(word);
      this.learning = new Map([[word, card], ...this.learning]);
    }
    if (this.known.has(word)) return;
    this.startLearning(word);
    this.learning.get(word).due = this.boards + Memory.BOARDS_AFTER_MISS;
  }

  startLearning(word) {
    if (this.learning.has(word)) return;
    const card = this.missed.get(word) ?? { due: this.boards, finds: 0 };
    this.drop(word);
    this.learning.set(word, card);
  }

  setLearnt(word, wanted) {
    const step = Math.min(wanted, Memory.DAYS_TO_REVIEW.length - 1);
    const hours = 24 * Memory.DAYS_TO_REVIEW[step] - Memory.HOURS_EARLY;
    this.setKnown(word);
    this.learnt.set(word, { due: Date.now() + hours * Memory.HOUR, step });
  }

  setKnown(word) {
    this.drop(word);
    this.known.add(word);
  }

  drop(word) {
    for (const words of [this.known, this.learning, this.learnt, this.missed]) words.delete(word);
  }

  toggleKnown(word) {
    this.change(() => (this.known.has(word) ? this.startLearning(word) : this.setKnown(word)));
  }

  toggleLearning(word) {
    this.change(() => (this.learning.has(word) ? this.drop(word) : this.startLearning(word)));
  }

  forget() {
    this.change(() => this.take({}));
  }
}

// The first so many items that pass a test, which may be slow.
function firstOf(items, count, passes) {
  const taken = [];
  for (const item of items) if (taken.length < count && passes(item)) taken.push(item);
  return taken;
}

// Roll the boards that the page deals, with words laid on them if asked. None spells a hidden word.
//
// `laid` is a Map from places to the faces that are already there. The dice fill in the rest.
"use strict";

class Dealer {
  static STEPS_FOR_FIRST = 2000;
  static STEPS_FOR_OTHERS = 200;
  static ARRANGEMENTS = 12;
  static FAIR_ROLLS = 200;
  static MOST_ROLLS = 300;

  // `hidden` is every word of the offensive filter. One too short to score can still be read.
  constructor(rules, hidden) {
    this.rules = rules;
    this.filter = new Rules({ ...rules, shortest: Math.min(rules.shortest, 3) }, hidden);
    this.around = Rules.neighbours(rules.layOut(() => ""));
    this.held = new Map();
  }

  // A random board that keeps what is laid, or null if every roll spelled a hidden word.
  roll(laid = new Map()) {
    let kept = laid;
    for (let rolls = 1; rolls <= Dealer.MOST_ROLLS; rolls++) {
      const board = this.fillIn(kept);
      const unfit = this.unfitPlaces(board);
      if (!unfit.length) return board;
      if (rolls < Dealer.FAIR_ROLLS) continue;
      // A very large board seldom passes whole, so from here on only the unfit cells are rolled.
      const staying = this.rules.places.filter((place) => laid.has(place) || !unfit.includes(place));
      kept = new Map(staying.map((place) => [place, board.faces[place]]));
    }
    return null;
  }

  // A board with the first of the words, and as many of the others as fit. Null if there is none.
  rollWith([first, ...others]) {
    let best = null;
    for (let tries = 0; tries < Dealer.ARRANGEMENTS && best?.count !== others.length; tries++) {
      let [laid, count] = [this.lay(first, new Map()), 0];
      if (!laid) continue;
      for (const word of others) {
        const more = this.lay(word, laid);
        if (more) [laid, count] = [more, count + 1];
      }
      const board = (!best || count > best.count) && this.roll(laid);
      if (board) best = { board, count };
    }
    return best?.board ?? null;
  }

  // Whether a board can be dealt with the word. None can if the word has a hidden one inside it.
  canHold(word) {
    if (!this.held.has(word)) this.held.set(word, this.canSpell(word) && Boolean(this.rollWith([word])));
    return this.held.get(word);
  }

  // Whether the dice can show the letters, wherever they lie.
  canSpell(rest, faces = []) {
    if (faces.length > this.rules.places.length || !this.canShow(faces)) return false;
    return !rest || this.facesStarting(rest).some((face) => this.canSpell(rest.slice(face.length), [...faces, face]));
  }

  facesStarting(letters) {
    return this.rules.faces.filter((face) => letters.startsWith(face));
  }

  unfitPlaces(board) {
    return [...this.filter.solve(board).values()].flat();
  }

  // `laid` with a random path for the word, or null. It shares cells where it can, to leave room.
  lay(word, laid) {
    let steps = laid.size ? Dealer.STEPS_FOR_OTHERS : Dealer.STEPS_FOR_FIRST;
    const extend = (now, path, rest) => {
      if (!rest) return now;
      const open = shuffled(path.length ? this.around[path.at(-1)] : this.rules.places).filter((place) => !path.includes(place));
      for (const face of shuffled(this.facesStarting(rest))) {
        const shared = open.filter((place) => now.get(place) === face);
        const free = this.canShow([...now.values(), face]) ? open.filter((place) => !now.has(place)) : [];
        for (const place of [...shared, ...free]) {
          const whole = steps-- > 0 && extend(new Map(now).set(place, face), [...path, place], rest.slice(face.length));
          if (whole) return whole;
        }
      }
      return null;
    };
    const whole = extend(laid, [], word);
    return whole && !this.unfitPlaces(this.rules.layOut((place) => whole.get(place) ?? BLOCK)).length ? whole : null;
  }

  // Whether one board can show all these faces.
  canShow(faces) {
    const { mostOfALetter } = this.rules;
    return mostOfALetter ? faces.every((face) => timesIn(faces, face) <= mostOfALetter) : Boolean(this.giveDice(faces));
  }

  fillIn(laid) {
    const shown = [...laid.values()];
    const free = shuffled(this.rules.mostOfALetter ? this.drawUnderCap(shown) : this.rollOtherDice(shown));
    return this.rules.layOut((place) => laid.get(place) ?? free.pop());
  }

  rollOtherDice(shown) {
    const { sides, faces } = this.rules;
    const used = this.giveDice(shown);
    return sides.filter((_, die) => !used.includes(die)).map((weights) => faces[drawn(weights)]);
  }

  // A different die for each face, by augmenting paths, or null if there are too few.
  giveDice(shown) {
    const { sides, faces } = this.rules;
    const dice = shuffled(sides.keys());
    const holder = new Map();
    const give = (face, asked) =>
      dice.some((die) => {
        if (!sides[die][face] || asked.has(die)) return false;
        asked.add(die);
        return (!holder.has(die) || give(holder.get(die), asked)) && holder.set(die, face);
      });
    return shown.every((face) => give(faces.indexOf(face), new Set())) ? [...holder.keys()] : null;
  }

  // Faces for the free cells, as if they were drawn by weight until the whole board kept to the cap.
  //
  // That would take too many tries, so this draws how many there are of each face in turn. Taking k
  // of a face weighs share^k / k!, and `ways[f][n]` sums the ways for faces f on to fill n cells.
  drawUnderCap(shown) {
    const { faces, places, mostOfALetter, sides: [weights] } = this.rules;
    const [cells, total] = [places.length - shown.length, sum(weights)];
    const terms = faces.map((face, f) => {
      const own = [1];
      for (let k = 1; k <= mostOfALetter - timesIn(shown, face); k++) own.push((own[k - 1] * weights[f]) / total / k);
      return own;
    });
    const ways = [];
    const byCount = (f, n) => terms[f].slice(0, n + 1).map((term, k) => term * ways[f + 1][n - k]);
    ways[faces.length] = [1, ...Array(cells).fill(0)];
    for (let f = faces.length - 1; f >= 0; f--) ways[f] = ways[f + 1].map((_, n) => sum(byCount(f, n)));
    const free = [];
    faces.forEach((face, f) => free.push(...Array(drawn(byCount(f, cells - free.length))).fill(face)));
    return free;
  }
}

const timesIn = (items, item) => items.filter((one) => one === item).length;

function shuffled(items) {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

// An index, drawn in proportion to its weight.
function drawn(weights) {
  let mark = Math.random() * sum(weights);
  return weights.findIndex((weight) => (mark -= weight) < 0);
}

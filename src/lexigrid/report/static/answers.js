// All that the stored results say about a word. Each answer is a list of texts and elements.
"use strict";

lexigrid.answers = (() => {
  const { element, pick } = lexigrid;
  const { counted, roughly, ofBoards } = lexigrid.wording;
  const SIDES = { fewest: 2, most: 16 };
  const aside = (text) => element("small", "", ` ${text}`);
  const withCode = (text) => text.split("`").map((piece, place) => (place % 2 ? element("code", "", piece) : piece));
  const lettersIn = (word) => [...word].length;
  const { root } = document.documentElement.dataset;

  // Letter tiles, from rows joined by /. A # is a block, and a . is left blank.
  function tiles(grid) {
    const rows = grid.split("/").map((row) => [...row]);
    const cells = rows.flat().map((cell) => element("span", cell === "#" ? "block" : "", cell.replace(/[#.]/, "")));
    const made = element("div", "tiles", ...cells);
    made.setAttribute("role", "img");
    made.setAttribute("aria-label", grid.replaceAll("/", ", ").replaceAll(".", " blank ").replaceAll("#", " block "));
    made.style.setProperty("--columns", rows[0].length);
    return made;
  }

  const fate = ({ entry, reason }) => `“${entry}”, which was dropped: ${reason}`;

  // search.js follows it without leaving the page.
  function wordLink(word) {
    return Object.assign(element("a", "other-word", word), { href: `?${new URLSearchParams({ word })}` });
  }

  // One word in one dictionary. `listing` is the dictionary's item in lexigrid.dictionaries(), and
  // `reading` is from typed.js. Where `word` is null, only `standing` has an answer.
  class Lookup {
    constructor(listing, dictionary, typed, reading) {
      Object.assign(this, { listing, dictionary, typed, reading, word: reading.word });
      this.place = dictionary.indexOf(this.word);
    }

    command(words) {
      return element("code", "command", `lexigrid ${words} --dictionary ${this.listing.choice}`);
    }

    pagesWith(isPart) { return this.listing.pages.filter(({ parts }) => parts.some(isPart)); }

    async standing() {
      const { dictionary, word, place } = this;
      if (place < 0) return this.whyAbsent();
      const zipf = pick((await dictionary.part("usage")).zipf, place);
      const use = zipf
        ? `People use it about once in ${roughly(Number((10 ** (9 - zipf)).toPrecision(2)))} words.`
        : "The frequency list has no count of its use.";
      const scale = zipf ? [aside(`(${zipf.toFixed(2)} on the Zipf scale.)`)] : [];
      const alsoDropped = this.reading.same.map((one) => aside(`Its file also has ${fate(one)}.`));
      return [element("b", "", dictionary.spelling(word)), ` is in ${dictionary.name}. ${use}`, ...scale, ...this.whatWasIgnored(), ...alsoDropped];
    }

    whatWasIgnored() {
      const { dictionary, word, typed, reading: { text } } = this;
      const respelled = word && ![word, dictionary.spelling(word).toLowerCase()].includes(text.toLowerCase());
      return [
        ...(respelled ? [aside(`This list plays “${text}” as “${word}”.`)] : []),
        ...([...text].length < [...typed.normalize()].length ? [aside("The punctuation around it is ignored.")] : []),
      ];
    }

    async whyAbsent() {
      const { dictionary, word, reading: { text, same, near, others } } = this;
      const said = [element("b", "", text), ` is not in ${dictionary.name}.`];
      const { whole } = await dictionary.part("dropped");
      if (same.length) said.push(...same.map((one) => ` Its file has ${fate(one)}.`));
      else if (!word) said.push(" Its words have only letters.");
      else if (whole) said.push(" Its file does not have it.");
      else said.push(" Too many entries were dropped to list here. This lists them: ", this.command("words --rejected"));
      if (!same.length) said.push(...near.map((one) => aside(`It has ${fate(one)}.`)));
      const links = others.flatMap((other, place) => [place ? ", " : "", wordLink(dictionary.spelling(other))]);
      if (others.length) said.push(others.length > 1 ? " These other words are in the list: " : " This other word is in the list: ", ...links, ".");
      return [...said, ...this.whatWasIgnored()];
    }

    async meaning() {
      if (this.dictionary.isHidden(this.word)) return ["Not shown: the filter of offensive words hides it."];
      if (this.place < 0) return ["Only the list’s own words have theirs here. Try ", this.command(`define ${this.word}`)];
      const meaning = await this.dictionary.meaning(this.word);
      if (meaning) return [meaning.text, aside(`(From ${meaning.source}.)`)];
      const { withheld } = await this.dictionary.part("meanings");
      if (withheld.includes(this.word)) return ["Not shown: it holds a word that the filter of offensive words hides."];
      return ["No source has one. The setting ", element("code", "", "meanings"), " names WordNet or files of your own."];
    }

    // The words that one more letter makes, at either end.
    hooks() {
      const { dictionary, word } = this;
      const longer = dictionary.words.filter((other) => (other.startsWith(word) || other.endsWith(word)) && lettersIn(other) === lettersIn(word) + 1);
      const shown = longer.filter((other) => !dictionary.isHidden(other));
      return [shown.map((other) => dictionary.spelling(other)).join(", ") || (longer.length ? "None to show." : "None.")];
    }

    async odds(page) {
      const dice = page.parts.find((part) => part.startsWith("odds-")).slice("odds-".length);
      const command = this.command(`odds ${this.word} --dice ${dice}`);
      if (!page.current) return ["Its results are out of date. This gives today’s odds: ", command];
      if (this.place < 0) return ["Only the list’s words have stored odds. This gives the odds of any letters: ", command];
      const part = await this.dictionary.part(`odds-${dice}`);
      const [digits, power, margin, points, reason] = ["digits", "power", "margin", "points", "reason"].map((name) => pick(part[name], this.place));
      const figure = Number(`${digits}e${power}`);
      const share = part.exact[this.place] ?? (figure > 1 ? 1 / figure : figure);
      const notices = page.notices.map((notice) => element("small", "", " ", ...withCode(notice)));
      if (reason) return [`It can never be rolled: ${reason}.`, ...notices];
      if (digits === null) return [`Too short to play: words need ${counted(part.shortest, "letter")}. This gives its odds anyway: `, command];
      if (!share) return ["It was on none of the sampled boards. This estimates its odds: ", command];
      const accuracy = margin === null ? `The exact probability is ${share}.` : `An estimate, good to ±${margin}% of its value 19 times in 20.`;
      return [`On ${ofBoards(share)}, for ${counted(points, "point")}.`, aside(accuracy), ...this.companions(part), ...notices];
    }

    companions(part) {
      const found = (part.companions[this.place] ?? []).map(([place, share, low, high]) => (
        `“${this.dictionary.spelling(this.dictionary.words[place])}” ${share}% (${low}–${high})`
      ));
      return found.length ? [element("div", "", `Its companions, by their share of those boards: ${found.join(", ")}.`)] : [];
    }

    async squares() {
      const { word } = this;
      const letters = lettersIn(word);
      if (this.dictionary.isAdult(word)) return [`Not shown: the ${this.dictionary.filterName} hides it.`];
      const [page] = this.pagesWith((part) => part === "squares");
      const family = this.dictionary.adult.size > this.dictionary.hidden.size ? "--family" : "";
      const search = (size, options = family) => (letters < SIDES.fewest || letters > SIDES.most
        ? [` A square has ${SIDES.fewest} to ${SIDES.most} letters a side.`]
        : [" This searches for one: ", this.command(`squares ${size} --word ${word} --best 1 ${options}`.trim())]);
      if (!page) return ["No search for squares is stored.", ...search(letters)];
      if (!page.current) return ["The stored search is out of date.", ...search(letters)];
      const { sizes, filters, options } = await this.dictionary.part("squares");
      const fitting = sizes.filter(({ lengths }) => lengths.includes(letters));
      const found = fitting.map(({ label, words }) => [label, Object.hasOwn(words, word) && words[word]]);
      const filtered = filters ? [aside(`The search counted only grids ${filters}.`)] : [];
      if (!fitting.length) return [`No size with words of ${counted(letters, "letter")} was searched.`, ...search(letters, options)];
      if (found.some(([, held]) => held)) return [...found.map(([label, held]) => gridAnswer(label, held, this.dictionary)), ...filtered];
      if (this.place < 0) return ["The search used only the list’s words.", ...search(fitting[0].size, fitting[0].options)];
      return [`No ${fitting.map(({ label }) => label).join(" or ")} grid holds it.`, ...filtered];
    }
  }

  // squares.js turns this into a tick box, on the page that prints.
  function printLink(grid, dictionary) {
    const link = element("a", "print-link", "Print it as a puzzle");
    link.href = `${root}${encodeURIComponent(dictionary)}/squares.html?${new URLSearchParams({ puzzle: grid })}#class-sheet`;
    Object.assign(link.dataset, { grid, dictionary });
    return link;
  }

  function gridAnswer(label, held, dictionary) {
    if (!held) return element("div", "", `No ${label} grid holds it.`);
    const [count, best, proved] = held;
    const holders = `${counted(count, "grid")} of ${label} ${count === 1 ? "holds" : "hold"} it.`;
    if (!best) return element("div", "", `${holders} None was found that passes the ${dictionary.filterName}.`);
    const passing = dictionary.adult.size ? ` that passes the ${dictionary.filterName}` : "";
    const opening = count === 1 ? "" : ` The best${proved ? "" : " found"}${passing}:`;
    return element("div", "", holders + opening, tiles(best), printLink(best, dictionary.name));
  }

  // The Lookup of typed text. It fails if the dictionary's data is missing or out of date.
  async function lookUp(listing, typed) {
    if (!listing?.pages.some(({ parts, current }) => current && parts.includes("words"))) {
      throw new Error("its pages are out of date");
    }
    const dictionary = await lexigrid.dictionary(listing.name);
    return new Lookup(listing, dictionary, typed, await lexigrid.typed.read(dictionary, typed));
  }

  const failure = (error) => [`No answer, because ${error.message}. To mend that, run `, element("code", "", "lexigrid run"), " with this dictionary."];

  return { lookUp, failure, tiles };
})();

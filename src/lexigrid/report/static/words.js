// A dictionary's words, for the search box and for Practise. report/word_data.py writes them.
"use strict";

const lexigrid = (() => {
  const { root, dictionary: own } = document.documentElement.dataset;
  const promised = new Map();
  const once = (key, make) => promised.get(key) ?? promised.set(key, make()).get(key);

  // Runs a file under reports/, and gives its script element.
  function runScript(path) {
    return new Promise((succeed, fail) => {
      const script = document.createElement("script");
      script.src = root + path.split("/").map(encodeURIComponent).join("/");
      script.onload = () => succeed(script);
      script.onerror = () => fail(new Error(`reports/${path} is missing`));
      document.head.append(script);
    });
  }

  function unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    return new Response(inflated).json();
  }

  const load = (path) => once(path, () => runScript(path).then((script) => unpack(script.packed)));
  const loadPart = (dictionary, name) => load(`${dictionary}/data/${name}.js`);

  // One item of a coded column.
  const pick = ({ kinds, codes }, place) => kinds[codes.charCodeAt(place) - "0".charCodeAt(0)];

  class Dictionary {
    constructor(name, { key, words, spellings, hidden, adult, filterName, folds }) {
      Object.assign(this, { name, key, words, filterName, folds });
      this.spellings = new Map(spellings);
      this.hidden = new Set(hidden);
      this.adult = new Set(adult);
    }

    // A word's place in `words` and in every column, or -1.
    indexOf(word) {
      this.places ??= new Map(this.words.map((one, place) => [one, place]));
      return this.places.get(word) ?? -1;
    }

    has(word) { return this.indexOf(word) >= 0; }

    // The word as people write it: città for citta.
    spelling(word) { return this.spellings.get(word) ?? word; }

    // Whether the reports hide the word.
    isHidden(word) { return this.hidden.has(word); }

    // Whether the family filter, which is stricter, hides it.
    isAdult(word) { return this.hidden.has(word) || this.adult.has(word); }

    // Typed text as the dictionary would spell it. What is not a letter stays.
    fold(text) {
      return Array.from(text.normalize("NFC"), (one) => this.folds[one] ?? one.toLowerCase()).join("");
    }

    // Another part of this dictionary's data. It fails if that was made from other words.
    async part(name) {
      const part = await loadPart(this.name, name);
      if ("key" in part && part.key !== this.key) throw new Error("it was made from an earlier list of words");
      return part;
    }

    // {text, source}, or null if the word has no meaning that may be shown.
    async meaning(word) {
      const { meanings, sources } = await this.part("meanings");
      const place = this.indexOf(word);
      return meanings[place] ? { text: meanings[place], source: pick(sources, place) } : null;
    }
  }

  return {
    // This page's dictionary, or another by its name.
    dictionary: (name = own) => once(name, async () => new Dictionary(name, await loadPart(name, "words"))),
    // Each data file calls this.
    receive: (packed) => { document.currentScript.packed = packed; },
    runScript,
    load,
    loadPart,
    pick,
    // A new element. Children that are strings stay text.
    element(tag, className, ...children) {
      const made = Object.assign(document.createElement(tag), className && { className });
      made.append(...children);
      return made;
    },
  };
})();

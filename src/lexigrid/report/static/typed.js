// Works out what typed text is to a dictionary. It never passes one word off for another:
// “can't” is not “cant”, and “AIDS” is not “aids” in a file that has both.
"use strict";

lexigrid.typed = (() => {
  const bare = (text) => text.replace(/[^\p{L}\p{M}]/gu, "");
  const plain = (text) => text.normalize("NFC").replace(/[‘’`´ʼ]/g, "'").replace(/\s+/g, " ");
  const unaccented = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");

  // The text, and then the text without each layer of the quotes and stops that a sentence adds.
  function unwrappings(text) {
    const inner = text.replace(/^[\s"“”„«»(\[¿¡]+|[\s"“”«»)\],;:!?]+$/g, "");
    const unquoted = inner.replace(/^'(.+)'$/, "$1");
    return [text, inner, unquoted, unquoted.replace(/[.…]+$/, "")];
  }

  // The entries of the dictionary's file that were dropped, and have these letters.
  async function droppedLike(dictionary, letters) {
    const dropped = await dictionary.part("dropped");
    dropped.letters ??= dropped.entries.map((entry) => bare(dictionary.fold(entry)));
    return dropped.letters.flatMap((one, place) => (
      one === letters ? [{ entry: dropped.entries[place], reason: lexigrid.pick(dropped.reasons, place) }] : []
    ));
  }

  // Gives:
  //   text     what was typed, without the punctuation around it
  //   word     that as the dictionary spells it, or null if it is not letters or was dropped as typed
  //   same     the dropped entries that are the text, apart from case and accents
  //   near     the other dropped entries with its letters
  //   others   words of the dictionary that might have been meant
  async function read(dictionary, typed) {
    const forms = unwrappings(plain(typed));
    const foldings = (text) => [text, text.toLowerCase(), text.normalize("NFKC")].map((one) => dictionary.fold(one));
    const folded = (text) => foldings(text).find((one) => dictionary.has(one)) ?? dictionary.fold(text);
    const letters = bare(folded(forms.at(-1)));
    const isTheWord = dictionary.has(letters) && [letters, dictionary.spelling(letters)].includes(forms[0]);
    const hasDigits = /\p{N}/u.test(typed);
    const alike = isTheWord ? [] : await droppedLike(dictionary, letters);
    const asTyped = forms.find((form) => alike.some(({ entry }) => plain(entry) === form) && form !== letters);
    const isLetters = folded(asTyped ?? forms.at(-1)) === letters;
    const text = asTyped ?? forms.at(isLetters ? -1 : -2); // “U.S.” keeps its last stop.
    const word = isLetters && !(asTyped && dictionary.has(letters)) ? letters : null;
    const isSame = ({ entry }) => (asTyped ? plain(entry) === asTyped : dictionary.fold(plain(entry)) === folded(text));
    const pieces = text.includes(" ") ? text.split(" ").map((piece) => folded(unwrappings(piece).at(-1))) : [];
    const meant = hasDigits ? pieces : [letters, folded(unaccented(letters)), ...pieces];
    const others = [...new Set(meant)].filter((one) => one !== word && dictionary.has(one) && !dictionary.isHidden(one));
    // “dont” may be meant for “don't”, but “U.S.” is not meant for “U's”.
    const isNear = (one) => !isSame(one) && !hasDigits && (isLetters || text.includes("'") || !plain(one.entry).includes("'"));
    return { text, word, same: alike.filter(isSame), near: alike.filter(isNear), others };
  }

  return { read, bare };
})();

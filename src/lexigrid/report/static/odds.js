// Answers the search box of a Boggle page. report/boggle_search.py describes the data.
"use strict";

(() => {
  const box = document.getElementById("odds-search");
  const result = document.getElementById("odds-result");
  const prompt = result.textContent;
  let data;

  function unpack() {
    const packed = JSON.parse(document.getElementById("odds-data").textContent);
    const figures = packed.figures.split(" ");
    const odds = new Map();
    let word = "";
    packed.words.split(" ").forEach((entry, index) => {
      word = [...word].slice(0, Number(entry[0])).join("") + entry.slice(1);
      odds.set(word, figures[index]);
    });
    return { ...packed, odds };
  }

  // The word as typed, then as dictionaries in various languages would store it.
  function spellings(typed) {
    const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");
    const lower = typed.toLowerCase().replaceAll("ς", "σ");
    const joined = lower.replace(/[ßœæ]/g, (letter) => ({ ß: "ss", œ: "oe", æ: "ae" })[letter]);
    const german = joined.replace(/[äöü]/g, (letter) => `${plain(letter)}e`);
    const spanish = joined.split("ñ").map(plain).join("ñ");
    return [lower, typed.toLocaleLowerCase("tr"), joined, german, spanish, plain(joined)];
  }

  function rounded(value) {
    if (value < 1e-4 || value >= 1e15) return value.toExponential(2);
    return value.toLocaleString("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
  }

  // A sentence about a word, and a note on the method.
  function describe(figure) {
    const [value, margin] = figure.slice(1).split(",").map(Number);
    if (figure[0] === "i") return [`can never be rolled: ${data.reasons[value]}.`, "Proved impossible."];
    if (!value) return ["was on none of the sampled boards.", ""];
    const method = {
      e: `The exact probability is ${figure.slice(1)}.`,
      p: `A planted estimate, ±${margin / 10}% of its value.`,
      s: `A sampled estimate, ±${margin / 10}% of its value.`,
    }[figure[0]];
    return [`is on ${rounded(100 * value)}% of boards: one board in ${rounded(1 / value)}.`, method];
  }

  function answer() {
    const typed = box.value.trim().normalize("NFC");
    if (!typed) return result.replaceChildren(prompt);
    data ??= unpack();
    const word = spellings(typed).find((spelling) => data.odds.has(spelling));
    const missing = [...typed].length < data.shortest
      ? `is too short: words have ${data.shortest} letters or more.`
      : "is not in this dictionary.";
    const [sentence, note] = word ? describe(data.odds.get(word)) : [missing, ""];
    const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    result.replaceChildren(element("b", word ?? typed), ` ${sentence} `, element("small", note));
  }

  box.addEventListener("focus", () => { data ??= unpack(); });
  box.addEventListener("input", answer);
  answer();
})();

// Numbers as people read them. report/wording.py words them alike.
"use strict";

lexigrid.wording = (() => {
  const POWERS = { 6: "million", 9: "billion", 12: "trillion" };
  const number = (value) => value.toLocaleString("en");
  const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

  function roughly(value) {
    const [digits, power] = value.toExponential(2).split("e").map(Number);
    if (power < 6) return number(Number(value.toPrecision(3)));
    const name = POWERS[power - (power % 3)];
    if (name) return `${Number(`${digits}e${power % 3}`)} ${name}`;
    return `${digits} × 10${Array.from(String(power), (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;
  }

  function ofBoards(share) {
    const oneIn = `one board in ${roughly(1 / share)}`;
    if (share < 0.001) return oneIn;
    let digits = 3;
    while (share < 1 && digits < 9 && Number((100 * share).toPrecision(digits)) === 100) digits++;
    return `${(100 * share).toPrecision(digits)}% of boards${share < 0.5 ? `, or ${oneIn}` : ""}`;
  }

  const listed = (words) => [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");

  return { listed, counted, roughly, ofBoards };
})();

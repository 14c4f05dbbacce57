// Saves rows as a CSV file that a spreadsheet opens safely.
"use strict";

// `lines` starts with the headings. `isNumeric` tells, by a column's place, whether it holds numbers.
lexigrid.saveCsv = (name, lines, isNumeric = () => false) => {
  function field(value, numeric) {
    // A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
    const text = numeric ? String(value ?? "") : String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  const text = lines.map((line, row) => `${line.map((value, place) => field(value, row && isNumeric(place))).join(",")}\r\n`);
  const { dictionary, page } = document.documentElement.dataset;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text.join("")], { type: "text/csv" }));
  link.download = `${dictionary}-${page}-${name}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
};

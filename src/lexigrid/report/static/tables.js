// Makes each table sortable, and offers it as CSV.
"use strict";

function sortTable(heading) {
  const table = heading.closest("table");
  const numeric = heading.classList.contains("n");
  const current = heading.getAttribute("aria-sort");
  const descending = current ? current === "ascending" : numeric;
  const valueOf = (row) => {
    const cell = row.cells[heading.cellIndex];
    return numeric ? Number(cell.dataset.value ?? -Infinity) : cell.textContent;
  };
  const compare = numeric ? (a, b) => (a > b) - (a < b) : new Intl.Collator(undefined, { numeric: true }).compare;
  const rows = [...table.tBodies[0].rows];
  rows.sort((a, b) => compare(valueOf(a), valueOf(b)) * (descending ? -1 : 1));
  table.tBodies[0].append(...rows);
  for (const other of table.querySelectorAll("th")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function csvField(cell) {
  // A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
  const text = cell.dataset.value ?? cell.textContent.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadTable(box) {
  const lines = [...box.querySelectorAll("tr")].map((row) => [...row.cells].map(csvField).join(","));
  const file = new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${box.dataset.name}.csv`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

for (const box of document.querySelectorAll(".table")) {
  box.querySelector(".download").addEventListener("click", () => downloadTable(box));
  for (const heading of box.querySelectorAll("th")) heading.addEventListener("click", () => sortTable(heading));
}

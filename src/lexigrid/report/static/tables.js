// Makes each table sortable, fits it to a narrow screen, and offers it as CSV.
"use strict";

{
  const valueOf = (cell) => cell.dataset.value ?? cell.textContent;
  const isNumeric = (heading) => heading.classList.contains("n");
  const headingsOf = (box) => [...box.querySelectorAll("th")];
  const isCut = (box) => "cut" in box.dataset;

  // All the rows of a cut table: see Table.whole in report/parts.py.
  async function wholeOf(box) {
    const { dictionary, page } = document.documentElement.dataset;
    return (await lexigrid.loadPart(dictionary, page))[box.dataset.name];
  }

  // `sorted` is the heading that the rows are in order of, if any.
  function show(box, rows, sorted, descending) {
    const headings = headingsOf(box);
    box.querySelector("tbody").replaceChildren(...rows);
    for (const cell of box.querySelectorAll("td")) {
      cell.className = headings[cell.cellIndex].className;
      cell.dataset.label = headings[cell.cellIndex].textContent;
    }
    for (const heading of headings) heading.removeAttribute("aria-sort");
    sorted?.setAttribute("aria-sort", descending ? "descending" : "ascending");
    box.querySelector(".sorted")?.toggleAttribute("hidden", !sorted);
  }

  // Empty cells go last, whichever way the others run.
  function inOrder(rows, heading, descending) {
    const key = (row) => valueOf(row.cells[heading.cellIndex]);
    const compare = isNumeric(heading) ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
    return [...rows].sort((a, b) => !key(a) - !key(b) || compare(key(a), key(b)) * (descending ? -1 : 1));
  }

  async function leadingRows(box, heading, descending) {
    const { orders, rows } = await wholeOf(box);
    const { element } = lexigrid;
    return orders[heading.cellIndex][Number(descending)].map((row) => element("tr", "", ...rows[row].map(([text]) => element("td", "", text))));
  }

  async function sort(box, rows, heading) {
    const current = heading.getAttribute("aria-sort");
    const descending = current ? current === "ascending" : isNumeric(heading);
    show(box, isCut(box) ? await leadingRows(box, heading, descending) : inOrder(rows, heading, descending), heading, descending);
    box.querySelector(".scroll").scrollTop = 0;
    fit(box);
  }

  async function rowsOf(box) {
    if (!isCut(box)) return [...box.querySelectorAll("tbody tr")].map((row) => [...row.cells].map(valueOf));
    const { values } = await wholeOf(box);
    return values[0].map((_, row) => values.map((column) => column[row]));
  }

  async function download(box) {
    const headings = headingsOf(box);
    const lines = [headings.map((heading) => heading.dataset.csv), ...await rowsOf(box)];
    const owed = [...document.querySelectorAll("#credits, .licence p")].map((part) => part.textContent.trim());
    // A column of its own keeps the credits with the data, and the file a plain rectangle.
    if ("borrowed" in box.dataset && owed.length) lines.forEach((line, place) => line.push(["Credits", owed.join(" ")][place]));
    lexigrid.saveCsv(box.dataset.name, lines, (place) => place < headings.length && isNumeric(headings[place]));
  }

  // A table that is too wide would clip its numbers, so each of its rows becomes a small card.
  function fit(box) {
    const scroll = box.querySelector(".scroll");
    box.classList.remove("stacked");
    box.classList.toggle("stacked", scroll.scrollWidth > scroll.clientWidth);
    const scrolls = scroll.scrollHeight > scroll.clientHeight;
    box.classList.toggle("scrolls", scrolls);
    box.querySelector(".more").hidden = !scrolls;
  }

  const widths = new WeakMap();
  const watcher = new ResizeObserver((changes) => {
    for (const { target, contentRect } of changes) {
      if (contentRect.width !== widths.get(target)) fit(target.closest(".table"));
      widths.set(target, contentRect.width);
    }
  });

  for (const box of document.querySelectorAll(".table")) {
    const rows = [...box.querySelectorAll("tbody tr")];
    const complain = (error) => box.querySelector(".table-foot").append(` That failed: ${error.message}. Run lexigrid again to mend it.`);
    show(box, rows);
    for (const heading of headingsOf(box)) heading.addEventListener("click", () => sort(box, rows, heading).catch(complain));
    box.querySelector(".sorted button")?.addEventListener("click", () => show(box, rows));
    box.querySelector(".download").addEventListener("click", () => download(box).catch(complain));
    box.querySelector(".more button").addEventListener("click", () => { box.classList.add("unfolded"); fit(box); });
    // Fitting changes the box's height, so watch a part that keeps its own.
    watcher.observe(box.querySelector(".table-head"));
  }
}

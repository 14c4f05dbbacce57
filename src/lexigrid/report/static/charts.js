// Draws each chart in the page's colours, and again when they change between light and dark.
"use strict";

{
  const figures = document.querySelectorAll("figure.chart");
  const TAP_REACH = 30; // In pixels: a finger is wider than a point.

  function theme() {
    const style = getComputedStyle(document.documentElement);
    const [ink, soft, line, card, ...palette] = [
      "ink", "soft", "line", "card", "accent", "second", "third", "fourth", "fifth", "sixth", "faint",
    ].map((name) => style.getPropertyValue(`--${name}`).trim());
    const text = { labelColor: soft, titleColor: soft, labelFontSize: 12, titleFontSize: 12, titleFontWeight: 400 };
    return {
      background: card,
      font: style.fontFamily,
      padding: { left: 5, top: 5, right: 16, bottom: 5 }, // Half of the last label hangs out to the right.
      view: { stroke: null },
      mark: { color: palette[0] },
      rule: { color: ink },
      text: { color: ink, fontSize: 11 },
      range: { category: palette },
      axis: { ...text, gridColor: line, domainColor: line, tickColor: line, labelOverlap: "parity", titlePadding: 8 },
      axisX: { labelSeparation: 8, labelFlush: false },
      legend: { ...text, orient: "top" },
    };
  }

  function drawAll() {
    for (const figure of figures) {
      // The title is the figure's caption, where it can wrap.
      const { title, ...spec } = JSON.parse(figure.querySelector("script").textContent);
      const options = { config: theme(), actions: false, renderer: "svg" };
      vegaEmbed(figure.querySelector(".drawing"), { description: title, ...spec }, options).then(() => {
        figure.dataset.drawn = "true";
      });
    }
  }

  // The marks that have a tooltip. A line has its points for that.
  const marksOf = (figure) => [...figure.querySelectorAll(".role-mark:not(.mark-line) > *")].filter((mark) => mark.__data__?.tooltip);
  const readingOf = (mark) => Object.entries(mark.__data__.tooltip).map(([name, value]) => `${name}: ${value}`).join(" · ");

  // Writes a mark's tooltip under the chart, for those who cannot hover.
  function read(figure, mark) {
    figure.querySelector(".tapped")?.classList.remove("tapped");
    mark?.classList.add("tapped");
    figure.querySelector(".reading").textContent = mark ? readingOf(mark) : "";
  }

  function readNearest(figure, { clientX: x, clientY: y }) {
    let nearest = null;
    let least = TAP_REACH;
    for (const mark of marksOf(figure)) {
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      const outside = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
      const distance = outside + Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y) / 1000;
      if (distance < least) [nearest, least] = [mark, distance];
    }
    read(figure, nearest);
  }

  // Marks come in the order of the data, and those that say the same are one stop.
  function readNext(figure, event) {
    const stops = new Map();
    for (const mark of marksOf(figure)) if (!stops.has(readingOf(mark))) stops.set(readingOf(mark), mark);
    const place = [...stops.keys()].indexOf(figure.querySelector(".reading").textContent);
    const moves = { ArrowRight: place + 1, ArrowDown: place + 1, ArrowLeft: place - 1, ArrowUp: place - 1, Home: 0, End: Infinity };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    read(figure, [...stops.values()][Math.max(0, Math.min(moves[event.key], stops.size - 1))]);
  }

  if (figures.length) {
    for (const figure of figures) {
      const drawing = figure.querySelector(".drawing");
      figure.addEventListener("click", (event) => readNearest(figure, event));
      drawing.addEventListener("keydown", (event) => readNext(figure, event));
      drawing.addEventListener("focus", () => {
        if (drawing.matches(":focus-visible")) figure.querySelector(".reading").textContent ||= "The arrow keys read each value.";
      });
    }
    // Vega is large, so the rest of the page goes first.
    addEventListener("load", async () => {
      await lexigrid.runScript("_assets/vega.js");
      drawAll();
      matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
    });
  }
}

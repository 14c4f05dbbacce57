// Draws each chart in the page's colours, and again when they change between light and dark.
"use strict";

function chartTheme() {
  const style = getComputedStyle(document.documentElement);
  const [ink, soft, line, card, ...palette] = [
    "ink", "soft", "line", "card", "accent", "second", "third", "fourth", "faint",
  ].map((name) => style.getPropertyValue(`--${name}`).trim());
  const text = { labelColor: soft, titleColor: soft, labelFontSize: 12, titleFontSize: 12, titleFontWeight: 400 };
  return {
    background: card,
    font: style.fontFamily,
    view: { stroke: null },
    mark: { color: palette[0] },
    rule: { color: ink },
    text: { color: ink, fontSize: 11 },
    range: { category: palette },
    axis: { ...text, gridColor: line, domainColor: line, tickColor: line, labelOverlap: "greedy", titlePadding: 8 },
    legend: { ...text, orient: "top" },
  };
}

function drawCharts() {
  for (const figure of document.querySelectorAll("figure.chart")) {
    // The title is the figure's caption, where it can wrap.
    const { title, ...spec } = JSON.parse(figure.querySelector("script").textContent);
    const options = { config: chartTheme(), actions: false, renderer: "svg" };
    vegaEmbed(figure.querySelector(".drawing"), { description: title, ...spec }, options).then(() => {
      figure.dataset.drawn = "true";
    });
  }
}

drawCharts();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);

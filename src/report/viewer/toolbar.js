/** @import { Flame } from "./types.js" */
import { button, html, percent, shareOf, svg, withCommas } from "./dom.js";
import { Flamegraph } from "./flamegraph.js";

/** @param {Flamegraph} graph */
function metricSwitch(graph) {
  const buttons = graph.flame.series.map(({ title }, series) =>
    button(title, () => graph.showSeries(series)),
  );
  graph.addEventListener("draw", () => {
    buttons.forEach((each, series) => {
      each.setAttribute("aria-pressed", `${series === graph.tree.series}`);
    });
  });
  return html("div", { class: "switch", role: "group", "aria-label": "Metric" }, ...buttons);
}

/** @param {Flamegraph} graph */
function matchSummary({ search, tree, flame }) {
  const count = search.nodes.length;
  if (!search.query) return "";
  if (count === 0) return "no match";
  const frames = `${withCommas(count)} ${count === 1 ? "frame" : "frames"}`;
  if (flame.isDifference) return frames;
  const share = percent(shareOf(search.cost, tree.totals[0]));
  return `${frames}: ${withCommas(search.cost)} ${tree.unit}, ${share} of the total`;
}

/**
 * Zooms to the next match, or the previous one.
 * @param {Flamegraph} graph
 * @param {number} step
 */
function stepThroughMatches(graph, step) {
  const { nodes } = graph.search;
  if (nodes.length === 0) return;
  const current = nodes.indexOf(graph.focus);
  const next = current === -1 && step < 0 ? -1 : current + step;
  graph.pick(nodes[(next + nodes.length) % nodes.length]);
}

/** @param {Flamegraph} graph */
function searchBox(graph) {
  const input = html("input", {
    type: "search",
    placeholder: "Search: text or regular expression",
    "aria-label": "Search frames. Enter zooms to the next match.",
    spellcheck: "false",
  });
  input.addEventListener("input", () => graph.find(input.value));
  input.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") stepThroughMatches(graph, shiftKey ? -1 : 1);
  });

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    if (!isTyping && event.key === "/" && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      input.focus();
      input.select();
    } else if (event.key === "Escape" && input.value) {
      graph.find((input.value = ""));
    } else if (event.key === "Escape") {
      graph.zoom(0);
    }
  });
  return input;
}

/** @param {Flamegraph} graph */
function toolbar(graph) {
  const reset = button("Reset zoom", () => graph.zoom(0));
  const flip = button("Flip", () => graph.flip(), { title: "Put the root at the bottom or top" });
  graph.addEventListener("draw", () => {
    reset.setAttribute("aria-disabled", `${graph.focus === 0}`);
    flip.setAttribute("aria-pressed", `${graph.isFlipped}`);
  });
  return html("div", { class: "toolbar" }, metricSwitch(graph), reset, flip, searchBox(graph));
}

/**
 * What the widths measure, and what the search found.
 * @param {Flamegraph} graph
 */
function readout(graph) {
  const scale = html("span", { class: "scale" });
  const matches = html("output", { class: "matches" });
  graph.addEventListener("draw", () => {
    const { unit, totals } = graph.tree;
    scale.textContent = graph.flame.isDifference
      ? `Width: ${unit}, on the side that used more`
      : `Width: ${unit}, of ${withCommas(totals[0])} in total`;
    matches.textContent = matchSummary(graph);
  });
  return html("div", { class: "readout" }, scale, matches);
}

/** @param {Flame} flame */
function legend(flame) {
  const entries = flame.legend.map(({ text, style }) => {
    const colour = svg("rect", { width: 11, height: 11, rx: 2 });
    const swatch = svg("svg", { class: `swatch ${style}`, width: 11, height: 11 }, colour);
    return html("li", {}, swatch, text);
  });
  return html("ul", { class: "key", "aria-label": "Colours" }, ...entries);
}

/**
 * Puts the graph, with its controls and its key, into an element that is on the page.
 * @param {Element} parent
 * @param {Flame} flame
 */
export function mountFlamegraph(parent, flame) {
  const graph = new Flamegraph(flame);
  parent.append(
    html("div", { class: "widget" }, toolbar(graph), readout(graph), graph.element, legend(flame)),
  );
  graph.draw();
  return graph;
}

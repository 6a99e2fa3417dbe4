/** @import { FunctionCost, Report } from "./types.js" */
/** @import { Flamegraph } from "./flamegraph.js" */
import { amountCell, button, countText, html, svg } from "./dom.js";
import { matchNames } from "./search.js";

const FUNCTIONS_PER_PAGE = 200;

/**
 * A function's name, after a dot of its colour.
 * @param {Report} report
 * @param {number} index
 * @param {(index: number) => void} choose
 */
export function functionCell(report, index, choose) {
  const { captions, style } = report.flame.frames[report.functions[index].frame];
  const colour = svg("rect", { width: 9, height: 9, rx: 2 });
  const name = button(captions[1], () => choose(index), { class: "name", title: captions[0] });
  name.prepend(svg("svg", { class: `swatch ${style}`, width: 9, height: 9 }, colour));
  return html("td", { class: "code" }, name);
}

/** Every function, sortable by each column, and narrowed by the flamegraph's search. */
export class FunctionTable {
  #sortedBy = 1;
  #isDescending = true;
  #shown = FUNCTIONS_PER_PAGE;
  #chosen = -1;
  heading = html("h2");
  #body = html("tbody");
  #more = button("Show more", () => {
    this.#shown += FUNCTIONS_PER_PAGE;
    this.draw();
  });

  /**
   * @param {Report} report
   * @param {Flamegraph} graph
   * @param {(index: number) => void} choose
   */
  constructor(report, graph, choose) {
    this.report = report;
    this.graph = graph;
    this.choose = choose;
    this.names = report.functions.map(({ frame }) => report.flame.frames[frame].captions[0]);
    this.headings = ["Function", "Self", "Total", "Calls"].map((title, column) => {
      const sort = button(title, () => this.#sortBy(column));
      return html("th", { class: column === 0 ? "prose" : "number", scope: "col" }, sort);
    });
    const head = html("thead", {}, html("tr", {}, ...this.headings));
    this.element = html(
      "div",
      { class: "scroll" },
      html("table", {}, head, this.#body),
      this.#more,
    );
  }

  draw() {
    this.heading.textContent = `Functions, in ${this.graph.tree.unit}`;
    const rows = this.#sortedRows();
    this.#body.replaceChildren(...rows.slice(0, this.#shown).map((index) => this.#row(index)));
    this.#more.hidden = rows.length <= this.#shown;
    const order = this.#isDescending ? "descending" : "ascending";
    this.headings.forEach((heading, column) => {
      heading.setAttribute("aria-sort", column === this.#sortedBy ? order : "none");
    });
  }

  /** @param {number} index */
  highlight(index) {
    this.#chosen = index;
    this.#body.querySelector(".chosen")?.classList.remove("chosen");
    this.#body.querySelector(`[data-function="${index}"]`)?.classList.add("chosen");
  }

  /** @param {number} column */
  #sortBy(column) {
    this.#isDescending = column === this.#sortedBy ? !this.#isDescending : column !== 0;
    this.#sortedBy = column;
    this.draw();
  }

  #sortedRows() {
    const { series } = this.graph.tree;
    const { functions } = this.report;
    const keys = functions.map(
      ({ self, total, calls }, index) =>
        [this.names[index], self[series], total[series], calls][this.#sortedBy],
    );
    const matches = matchNames(this.names, this.graph.search.query);
    const direction = this.#isDescending ? -1 : 1;
    return [...functions.keys()]
      .filter((index) => matches[index] && (index !== 0 || functions[0].self[series] > 0))
      .sort((a, b) => direction * (Number(keys[a] > keys[b]) - Number(keys[a] < keys[b])));
  }

  /** @param {number} index */
  #row(index) {
    const { series, totals } = this.graph.tree;
    /** @type {FunctionCost} */
    const { self, total, calls } = this.report.functions[index];
    return html(
      "tr",
      { "data-function": index, class: index === this.#chosen ? "chosen" : "" },
      functionCell(this.report, index, this.choose),
      amountCell(self[series], totals[0]),
      amountCell(total[series], totals[0]),
      html("td", { class: "number dim" }, countText(calls)),
    );
  }
}

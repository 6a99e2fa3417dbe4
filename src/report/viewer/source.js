/** @import { LineCost, Report } from "./types.js" */
/** @import { Tree } from "./tree.js" */
import { amountCell, countText, html } from "./dom.js";

/** Of a longer file, only this many lines around the one asked for are shown. */
const MOST_SOURCE_LINES = 3000;

/** How much is shown above the line asked for, and at least below it, in pixels. */
const SOURCE_CONTEXT = 100;

/**
 * @typedef {object} SourceColumn
 * @property {string} name
 * @property {string} title
 * @property {string} style
 * @property {(cost: LineCost, series: number) => number} amount
 */

/** @type {SourceColumn[]} */
const SOURCE_COLUMNS = [
  {
    name: "Self",
    title: "The line's own cost, with the host functions that it called",
    style: "amount",
    amount: ({ self }, series) => self[series],
  },
  {
    name: "Total",
    title: "With the functions and contracts that it called, too",
    style: "amount",
    amount: ({ total }, series) => total[series],
  },
  { name: "Runs", title: "How often the line ran", style: "dim", amount: ({ runs }) => runs },
  {
    name: "Skipped",
    title: "Instructions billed on this line for code that did not run",
    style: "warning",
    // Instructions are the unit of the first series only.
    amount: ({ unexecuted }, series) => (series === 0 ? unexecuted : 0),
  },
  {
    name: "Uncertain",
    title: "The part of Self that the optimiser merged or moved, and may be another line's",
    style: "warning",
    amount: ({ uncertain }, series) => uncertain[series],
  },
];

/**
 * @param {string} text
 * @param {Node[]} marks
 */
function codeCell(text, marks) {
  // With the first letter, so that the line does not wrap before it.
  const [start] = /^ *.?/u.exec(text) ?? [""];
  const attributes = { class: "code", style: `--indent:${Math.max(0, start.length - 1)}ch` };
  const indent = html("span", { class: "indent" }, start);
  return html("td", attributes, indent, text.slice(start.length), ...marks);
}

/** One file, with each line's cost and count. */
export class SourceView {
  file = -1;
  line = 0;
  #title = html("h2");
  #picker = html("select", { "aria-label": "Source file" });
  #listing = html("div", { class: "scroll listing", tabindex: 0, "aria-label": "Source lines" });

  /**
   * @param {Report} report
   * @param {() => Tree} currentTree
   */
  constructor(report, currentTree) {
    this.report = report;
    this.currentTree = currentTree;
    report.files.forEach(({ path }, file) => this.#picker.append(new Option(path, `${file}`)));
    this.#picker.hidden = report.files.length === 0;
    this.#picker.addEventListener("change", () => {
      const file = Number(this.#picker.value);
      this.show(file, this.#mostExpensiveLine(file));
    });
    this.heading = html("div", { class: "heading" }, this.#title, this.#picker);
    this.element = this.#listing;
  }

  /**
   * @param {number} file -1 for none.
   * @param {number} line
   */
  show(file, line) {
    this.file = file;
    this.line = line;
    this.#picker.value = `${file}`;
    this.#draw();
    const row = this.#listing.querySelector(".current");
    const offset = row instanceof HTMLElement ? row.offsetTop : 0;
    this.#listing.scrollTop = offset - SOURCE_CONTEXT;
  }

  /** If the line is below the window, scrolls the page just far enough to show it. */
  reveal() {
    const shown = this.#listing.querySelector(".current, p");
    if (!shown || this.report.files.length === 0) return;
    const below = shown.getBoundingClientRect().bottom + SOURCE_CONTEXT - window.innerHeight;
    if (below > 0) window.scrollBy(0, below);
  }

  #draw() {
    const { series, unit } = this.currentTree();
    this.#title.textContent = `Source, in ${unit}`;
    if (this.file === -1) {
      const reason = this.report.files.length
        ? "This frame has no source line: it is the host's own work, or code without line tables."
        : "This profile has no source lines. Build the contract with debug information to get them.";
      this.#listing.replaceChildren(html("p", { class: "dim" }, reason));
      return;
    }
    const { text, costs } = this.report.files[this.file];
    const costOf = new Map(costs.map((cost) => [cost.line, cost]));
    // An empty column would only take room from the code.
    const columns = SOURCE_COLUMNS.filter(
      ({ style, amount }) => style === "amount" || costs.some((cost) => amount(cost, series) > 0),
    );
    const body = html("tbody");
    for (const line of this.#linesToShow()) body.append(this.#row(line, costOf.get(line), columns));
    const titles = columns.map(({ name, title }) =>
      html("th", { class: "number", scope: "col", title }, name),
    );
    const remark = text ? "" : "The file was not found, so only its costs are shown.";
    const head = html("tr", {}, ...titles, html("th"), html("th", { class: "prose long" }, remark));
    this.#listing.replaceChildren(html("table", {}, html("thead", {}, head), body));
  }

  /** @param {number} file */
  #mostExpensiveLine(file) {
    const { series } = this.currentTree();
    const costs = [...this.report.files[file].costs];
    return costs.sort((a, b) => b.self[series] - a.self[series])[0]?.line ?? 1;
  }

  #linesToShow() {
    const { text, costs } = this.report.files[this.file];
    const first = Math.max(1, this.line - MOST_SOURCE_LINES / 2);
    const length = Math.min(MOST_SOURCE_LINES, (text?.length ?? 0) - first + 1);
    const around = Array.from({ length }, (_, index) => first + index);
    const lines = new Set([...around, ...costs.map(({ line }) => line), this.line]);
    return [...lines].filter((line) => line > 0).sort((a, b) => a - b);
  }

  /**
   * @param {number} line
   * @param {LineCost | undefined} cost
   * @param {SourceColumn[]} columns
   */
  #row(line, cost, columns) {
    const { series, totals } = this.currentTree();
    const cells = columns.map(({ style, amount }) => {
      const value = cost ? amount(cost, series) : 0;
      return style === "amount"
        ? amountCell(value, totals[0])
        : html("td", { class: `number ${style}` }, countText(value));
    });
    const marks = this.report.marks
      .filter(({ place }) => place[0] === this.file && place[1] === line)
      .map(({ text, style }) => html("mark", { class: style }, text));
    const text = this.report.files[this.file].text?.[line - 1] ?? "";
    if (this.report.files[this.file].missed?.includes(line))
      marks.push(html("mark", { class: "missed" }, "not run"));
    return html(
      "tr",
      { class: line === this.line ? "current" : "" },
      ...cells,
      html("th", { class: "number", scope: "row" }, `${line}`),
      codeCell(text, marks),
    );
  }
}

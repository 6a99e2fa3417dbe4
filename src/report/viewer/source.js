/** @import { LineCost, Report } from "./types.js" */
/** @import { Tree } from "./tree.js" */
import { amountCell, html, withCommas } from "./dom.js";

/** Of a longer file, only this many lines around the one asked for are shown. */
const MOST_SOURCE_LINES = 3000;

const SOURCE_COLUMNS = [
  ["Self", "The line's own cost, with the host functions that it called"],
  ["Total", "With the functions and contracts that it called, too"],
  ["Runs", "How often the line ran"],
  ["Skipped", "Instructions billed on this line for code that did not run"],
  ["Uncertain", "The part of Self that the optimiser merged or moved, and may be another line's"],
];

/** One file, with each line's cost and count. */
export class SourceView {
  file = -1;
  line = 0;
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
    this.heading = html("div", { class: "heading" }, html("h2", {}, "Source"), this.#picker);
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
    this.draw();
    const row = this.#listing.querySelector(".current");
    const offset = row instanceof HTMLElement ? row.offsetTop : 0;
    this.#listing.scrollTop = offset - this.#listing.clientHeight / 4;
  }

  draw() {
    if (this.file === -1) {
      const reason = this.report.files.length
        ? "This frame has no source line: it is the host's own work, or code without line tables."
        : "This profile has no source lines. Build the contract with debug information to get them.";
      this.#listing.replaceChildren(html("p", { class: "dim" }, reason));
      return;
    }
    const { text, costs } = this.report.files[this.file];
    const costOf = new Map(costs.map((cost) => [cost.line, cost]));
    const body = html("tbody");
    for (const line of this.#linesToShow()) body.append(this.#row(line, costOf.get(line)));
    const titles = SOURCE_COLUMNS.map(([name, title]) =>
      html("th", { class: "number", scope: "col", title }, name),
    );
    const remark = text ? "" : "The file was not found, so only its costs are shown.";
    const head = html("tr", {}, ...titles, html("th"), html("th", { class: "prose" }, remark));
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
   */
  #row(line, cost) {
    const { series, totals } = this.currentTree();
    const count = (/** @type {string} */ style, amount = 0) =>
      html("td", { class: `number ${style}` }, amount === 0 ? "" : withCommas(amount));
    const marks = this.report.marks
      .filter(({ place }) => place[0] === this.file && place[1] === line)
      .map(({ text, style }) => html("mark", { class: style }, text));
    const text = this.report.files[this.file].text?.[line - 1] ?? "";
    if (this.report.files[this.file].missed?.includes(line))
      marks.push(html("mark", { class: "missed" }, "not run"));
    return html(
      "tr",
      { class: line === this.line ? "current" : "" },
      amountCell(cost?.self[series] ?? 0, totals[0]),
      amountCell(cost?.total[series] ?? 0, totals[0]),
      count("dim", cost?.runs),
      count("warning", cost?.unexecuted),
      count("warning", cost?.uncertain[series]),
      html("th", { class: "number", scope: "row" }, `${line}`),
      html("td", { class: "code" }, text, ...marks),
    );
  }
}

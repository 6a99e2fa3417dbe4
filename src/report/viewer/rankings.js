// The most expensive lines and contracts in the chosen metric, as sections/costs.cpp gives them to
// the terminal.

/** @import { Report } from "./types.js" */
/** @import { Tree } from "./tree.js" */
import { countText, html, percent, shareOf, withCommas } from "./dom.js";

const MOST_RANKED_LINES = 20;
const NOTABLE_SHARE = 0.02;

/**
 * @template Row
 * @typedef {[title: string, style: string, content: (row: Row) => Node | string]} Column
 */

/** @param {number} share */
function shareBar(share) {
  const bar = html("i", { style: `width:${(share * 100).toFixed(1)}%` });
  return html("span", {}, percent(share), html("span", { class: "bar" }, bar));
}

/**
 * The standard ranking columns, followed by `own`. One that is empty in every row is left out.
 * @template {{self: number[], total: number[]}} Row
 * @param {string} what
 * @param {Tree} tree
 * @param {Row[]} rows
 * @param {Column<Row>[]} own
 */
function rankingCard(what, { series, totals, title, unit }, rows, own) {
  /** @type {Column<Row>[]} */
  const standard = [
    ["Self", "number", ({ self }) => withCommas(self[series])],
    ["Share", "number", ({ self }) => shareBar(shareOf(self[series], totals[0]))],
    ["Total", "number dim", ({ total }) => withCommas(total[series])],
  ];
  const columns = [...standard, ...own].filter(([, , content]) => rows.some(content));
  const titles = columns.map(([name, style]) =>
    html("th", { class: style.startsWith("number") ? "number" : "prose", scope: "col" }, name),
  );
  const body = rows.map((row) =>
    html(
      "tr",
      {},
      ...columns.map(([, style, content]) => html("td", { class: style }, content(row))),
    ),
  );
  const head = html("thead", {}, html("tr", {}, ...titles));
  const metric = title === "CPU" ? title : title.toLowerCase();
  const measure = metric === unit ? unit : `${metric}, in ${unit}`;
  return html(
    "section",
    {},
    html("h2", {}, `${what} by ${measure}`),
    html("div", { class: "scroll" }, html("table", {}, head, html("tbody", {}, ...body))),
  );
}

/**
 * @param {Report} report
 * @param {Tree} tree
 */
function linesCard({ files, withoutLine }, tree) {
  const { series, totals } = tree;
  const lines = files
    .flatMap(({ costs }, file) => costs.map((cost) => ({ ...cost, file })))
    .filter(({ self }) => self[series] > 0)
    .sort((a, b) => b.self[series] - a.self[series])
    .slice(0, MOST_RANKED_LINES);
  if (lines.length === 0) return [];
  /** @type {(row: {file: number, line: number}) => Node} */
  const link = ({ file, line }) =>
    html(
      "a",
      { href: "#source", "data-file": file, "data-line": line },
      `${files[file].path}:${line}`,
    );
  const card = rankingCard("Most expensive lines", tree, lines, [
    ["Uncertain", "number warning", ({ uncertain }) => countText(uncertain[series])],
    ["Runs", "number dim", ({ runs }) => countText(runs)],
    ["Line", "code long", link],
    ["Source", "code quote dim", ({ file, line }) => files[file].text?.[line - 1]?.trim() ?? ""],
  ]);
  const share = shareOf(withoutLine[series], totals[0]);
  let remark = "A line's cost includes its host calls.";
  if (share >= NOTABLE_SHARE) {
    const amount = `${withCommas(withoutLine[series])} (${percent(share)})`;
    remark += ` ${amount} has no line, as when the compiler merged equal code.`;
  }
  card.append(html("p", { class: "dim" }, remark));
  return [card];
}

/**
 * @param {Report} report
 * @param {Tree} tree
 */
function contractsCard({ contracts }, tree) {
  const { series } = tree;
  const rows = contracts
    .filter(({ name, self }) => name || self[series] > 0)
    .map((row) => (row.name ? row : { ...row, name: "(outside contracts)", total: row.self }))
    .sort((a, b) => b.self[series] - a.self[series]);
  if (rows.length === 0) return [];
  return [
    rankingCard("Contracts", tree, rows, [
      ["Contract", "code long", ({ name }) => name],
      ["Symbols", "long dim", ({ symbols }) => symbols],
    ]),
  ];
}

/**
 * @param {Report} report
 * @param {Tree} tree
 */
export function rankingCards(report, tree) {
  return [...linesCard(report, tree), ...contractsCard(report, tree)];
}

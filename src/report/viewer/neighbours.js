/** @import { Report } from "./types.js" */
/** @import { Tree } from "./tree.js" */
import { amountCell, html } from "./dom.js";
import { functionCell } from "./functions.js";

const MOST_NEIGHBOURS = 100;

/**
 * By node. A loop or a label belongs to the function above it.
 * @param {Report} report
 */
export function functionsOfNodes({ flame, functionOf }) {
  const functions = new Int32Array(flame.parents.length);
  flame.frameOf.forEach((frame, node) => {
    functions[node] = functionOf[frame] ?? functions[flame.parents[node]];
  });
  return functions;
}

/**
 * Callers are those of the function's outermost frames, and callees those of its innermost ones. So
 * under recursion too, the callers sum to its total, and the callees to its total less its self.
 * @param {Tree} tree
 * @param {Int32Array} functions By node.
 * @param {number} chosen
 */
function neighbourCosts(tree, functions, chosen) {
  /** @type {Map<number, number>} */
  const callers = new Map();
  /** @type {Map<number, number>} */
  const callees = new Map();
  const outside = -1;
  // By node: the callee of the chosen function that it is under, or that function itself.
  const under = new Int32Array(tree.size).fill(outside);
  for (let node = 0; node < tree.size; node++) {
    const parent = tree.flame.parents[node];
    const own = functions[node];
    if (own === chosen && under[parent] === outside && node !== 0) {
      callers.set(functions[parent], (callers.get(functions[parent]) ?? 0) + tree.totals[node]);
    }
    under[node] = own === chosen || under[parent] === chosen ? own : under[parent];
    if (under[node] !== outside && under[node] !== chosen) {
      callees.set(under[node], (callees.get(under[node]) ?? 0) + tree.self[node]);
    }
  }
  return { Callers: callers, Callees: callees };
}

/**
 * @param {Report} report
 * @param {Tree} tree
 * @param {Int32Array} functions By node.
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function neighbourTables(report, tree, functions, chosen, choose) {
  const whole = report.functions[chosen].total[tree.series];
  return Object.entries(neighbourCosts(tree, functions, chosen)).map(([title, costs]) => {
    const rows = [...costs]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_NEIGHBOURS)
      .map(([index, cost]) =>
        html("tr", {}, functionCell(report, index, choose), amountCell(cost, whole)),
      );
    if (rows.length === 0) rows.push(html("tr", {}, html("td", { class: "dim" }, "none")));
    const table = html("table", { "aria-label": title }, html("tbody", {}, ...rows));
    const heading = html("h3", {}, title, html("span", {}, tree.unit));
    return html("div", {}, heading, html("div", { class: "scroll" }, table));
  });
}

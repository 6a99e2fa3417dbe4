// The HTML report's entry point: it ties the flamegraph, the functions and the source together.

/** @import { Report } from "./types.js" */
import { byId, embeddedData, html } from "./dom.js";
import { FunctionTable } from "./functions.js";
import { functionsOfNodes, neighbourTables } from "./neighbours.js";
import { rankingCards } from "./rankings.js";
import { SourceView } from "./source.js";
import { mountFlamegraph } from "./toolbar.js";

class Explorer {
  #chosen = 0;
  #chosenName = html("h2", { class: "code" });
  #neighbours = html("div", { class: "neighbours" });

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.functionOfNode = functionsOfNodes(report);
    this.graph = mountFlamegraph(byId("flame"), report.flame);
    this.table = new FunctionTable(report, this.graph, (index) => this.#openFunction(index));
    this.source = new SourceView(report, () => this.graph.tree);
    byId("functions").append(this.table.heading, this.table.element);
    byId("functions").append(this.#chosenName, this.#neighbours);
    byId("source").append(this.source.heading, this.source.element);

    this.graph.addEventListener("search", () => {
      this.table.draw();
      const { nodes } = this.graph.search;
      if (nodes.length > 0) this.#openNode(nodes[0]);
    });
    this.graph.addEventListener("metric", () => {
      this.#drawRankings();
      this.#choose(this.#chosen);
      this.source.show(this.source.file, this.source.line);
    });
    this.graph.addEventListener("pick", () => {
      this.#openNode(this.graph.cursor);
      if (this.graph.cursor !== 0) this.source.reveal();
    });
    document.addEventListener("click", (event) => this.#followLink(event));
    this.#drawRankings();
    this.#openFirstView();
  }

  #drawRankings() {
    this.table.draw();
    byId("rankings").replaceChildren(...rankingCards(this.report, this.graph.tree));
  }

  /** The line that failed, or else the most expensive one. */
  #openFirstView() {
    const { flame, files, marks } = this.report;
    const { tree } = this.graph;
    let node = flame.callouts[0]?.node ?? 0;
    if (node === 0) {
      const hasSource = (/** @type {number} */ each) => this.report.fileOf[each] !== -1;
      for (let each = 1; each < tree.size; each++) {
        if (hasSource(each) && (node === 0 || tree.totals[each] > tree.totals[node])) node = each;
      }
    }
    this.#openNode(node);
    if (marks.length > 0) this.source.show(...marks[0].place);
    else if (this.source.file === -1 && files.length > 0) this.source.show(0, 1);
  }

  /** @param {number} node */
  #openNode(node) {
    const { fileOf, lineOf, flame } = this.report;
    this.#choose(this.functionOfNode[node]);
    while (node !== 0 && fileOf[node] === -1) node = flame.parents[node];
    this.source.show(fileOf[node], lineOf[node]);
  }

  /**
   * At its most expensive frame, which for a host function tells the line that called it.
   * @param {number} index
   */
  #openFunction(index) {
    const { totals } = this.graph.tree;
    let largest = this.functionOfNode.indexOf(index);
    this.functionOfNode.forEach((each, node) => {
      if (each === index && totals[node] > totals[largest]) largest = node;
    });
    this.#openNode(largest);
    this.source.reveal();
  }

  /** @param {number} index */
  #choose(index) {
    const { report, graph, functionOfNode } = this;
    const hadFocus = this.#neighbours.contains(document.activeElement);
    this.#chosen = index;
    this.#chosenName.textContent = this.table.names[index];
    this.table.highlight(index);
    const open = (/** @type {number} */ other) => this.#openFunction(other);
    this.#neighbours.replaceChildren(
      ...neighbourTables(report, graph.tree, functionOfNode, index, open),
    );
    if (hadFocus) this.#neighbours.querySelector("button")?.focus();
  }

  /** @param {MouseEvent} event */
  #followLink({ target }) {
    if (!(target instanceof HTMLAnchorElement) || !target.dataset.file) return;
    this.source.show(Number(target.dataset.file), Number(target.dataset.line));
  }
}

function setUpThemeSwitch() {
  const toggle = byId("theme");
  const apply = (/** @type {boolean} */ isDark) => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    toggle.textContent = isDark ? "Light theme" : "Dark theme";
  };
  const system = window.matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => apply(system.matches));
  toggle.addEventListener("click", () => apply(document.documentElement.dataset.theme !== "dark"));
  apply(system.matches);
}

setUpThemeSwitch();
new Explorer(/** @type {Report} */ (embeddedData()));

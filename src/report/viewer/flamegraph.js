/** @import { Flame } from "./types.js" */
import { html, withCommas } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Layout } from "./layout.js";
import { Search } from "./search.js";
import { describe, Tooltip } from "./tooltip.js";
import { Tree } from "./tree.js";

const HINT = "Click a frame to zoom. Keys: arrows move, Enter zooms, Escape resets, / searches.";

/**
 * The interactive graph. It fires "draw" after each drawing, "metric" and "search" when those
 * change, and "pick" when the user chooses a frame, which is then the `cursor`.
 */
export class Flamegraph extends EventTarget {
  /** The node that fills the width. */
  focus = 0;
  /** The node that the keys move from. */
  cursor = 0;
  isFlipped = false;
  /** @type {Drawing | undefined} */
  #drawing;
  #tooltip = new Tooltip();
  #status = html("div", { class: "status", "aria-live": "polite" }, HINT);
  #canvas = html("div", {
    class: "canvas",
    tabindex: 0,
    role: "application",
    "aria-label": `Flamegraph. ${HINT}`,
  });

  /** @param {Flame} flame */
  constructor(flame) {
    super();
    this.flame = flame;
    this.tree = new Tree(flame, flame.shownSeries);
    this.search = new Search(this.tree, "");
    this.element = html("div", { class: "flamegraph" });
    this.element.append(this.#canvas, this.#status, this.#tooltip.element);

    this.#canvas.addEventListener("click", (event) => {
      const target = this.#drawing?.targetOf(event);
      if (target) this.pick(target.node);
    });
    this.#canvas.addEventListener("mousemove", (event) => this.#hover(event));
    this.#canvas.addEventListener("mouseleave", () => this.#tooltip.hide());
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
    window.addEventListener("resize", () => {
      if (this.#canvas.clientWidth !== this.#drawing?.layout.width) this.draw();
    });
  }

  draw() {
    this.#canvas.classList.toggle("zoomed", this.focus !== 0);
    const width = this.#canvas.clientWidth;
    const layout = new Layout(this.tree, this.focus, width);
    this.#drawing = new Drawing(layout, this.search, this.isFlipped);
    this.#canvas.replaceChildren(this.#drawing.element);
    this.#drawing.boxOfNode.get(this.cursor)?.classList.add("cursor");
    this.#tooltip.hide();
    this.dispatchEvent(new Event("draw"));
    // The new height may have brought a scroll bar, which takes some of the width.
    if (this.#canvas.clientWidth < width) this.draw();
  }

  /** @param {number} node */
  zoom(node) {
    while (node !== 0 && !this.tree.isDrawable(node)) node = this.flame.parents[node];
    this.focus = this.cursor = node;
    this.#status.textContent = node === 0 ? HINT : describe(this.tree, node).join(" · ");
    this.draw();
    this.#scrollToFocus();
  }

  /** @param {number} series */
  showSeries(series) {
    this.tree = new Tree(this.flame, series);
    this.search = new Search(this.tree, this.search.query);
    this.zoom(this.focus);
    this.dispatchEvent(new Event("metric"));
  }

  /** @param {string} query */
  find(query) {
    this.search = new Search(this.tree, query);
    this.draw();
    this.dispatchEvent(new Event("search"));
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.draw();
    this.#scrollToFocus();
  }

  /** @param {number} node */
  pick(node) {
    this.zoom(node);
    this.cursor = node;
    this.dispatchEvent(new Event("pick"));
  }

  /**
   * In Firefox, `scrollIntoView` does not move to a part of an SVG picture.
   * @param {Element} box
   */
  #scrollTo(box) {
    const distanceFrom = (/** @type {{top: number, bottom: number}} */ view) => {
      const { top, bottom } = box.getBoundingClientRect();
      return Math.min(0, top - view.top) || Math.max(0, bottom - view.bottom);
    };
    this.#canvas.scrollTop += distanceFrom(this.#canvas.getBoundingClientRect());
    window.scrollBy(0, distanceFrom({ top: 0, bottom: window.innerHeight }));
  }

  /** Where the canvas is lower than the graph, this shows the focus with its nearest callers. */
  #scrollToFocus() {
    const box = this.#drawing?.boxOfNode.get(this.focus)?.getBoundingClientRect();
    if (!box) return;
    const canvas = this.#canvas.getBoundingClientRect();
    const callers = 3 * box.height;
    this.#canvas.scrollTop += this.isFlipped
      ? box.bottom + callers - canvas.bottom
      : box.top - callers - canvas.top;
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const target = this.#drawing?.targetOf(event);
    if (!target) {
      this.#tooltip.hide();
    } else if (target.isRest) {
      const cost = this.flame.isDifference ? "" : `${withCommas(target.total)} ${this.tree.unit}`;
      this.#tooltip.show(["Frames too narrow to draw", cost], event);
    } else {
      this.#tooltip.show(describe(this.tree, target.node), event);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") this.pick(this.cursor);
    else if (event.key.startsWith("Arrow")) this.#moveCursor(this.#neighbour(event.key));
    else return;
    event.preventDefault();
  }

  /**
   * @param {string} arrow
   * @returns {number | undefined}
   */
  #neighbour(arrow) {
    const parent = this.flame.parents[this.cursor];
    if (arrow === (this.isFlipped ? "ArrowDown" : "ArrowUp")) return parent;
    const drawable = (/** @type {number} */ node) =>
      this.tree.childrenOf(node).filter((child) => this.tree.isDrawable(child));
    if (arrow === "ArrowUp" || arrow === "ArrowDown") return drawable(this.cursor)[0];
    if (this.cursor === 0) return undefined;
    const siblings = drawable(parent);
    return siblings[siblings.indexOf(this.cursor) + (arrow === "ArrowLeft" ? -1 : 1)];
  }

  /** @param {number | undefined} node */
  #moveCursor(node) {
    if (node === undefined) return;
    const box = this.#drawing?.boxOfNode.get(node);
    if (!box) return this.zoom(node);
    this.#canvas.querySelector(".cursor")?.classList.remove("cursor");
    box.classList.add("cursor");
    this.#scrollTo(box);
    this.cursor = node;
    this.#status.textContent = describe(this.tree, node).join(" · ");
  }
}

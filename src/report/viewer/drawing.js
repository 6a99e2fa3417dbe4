// A layout becomes the same elements that svg.cpp writes for the still picture.

/** @import { Box, Pill } from "./types.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Search } from "./search.js" */
import { svg } from "./dom.js";
import { TEXT_PADDING } from "./layout.js";

const ROW_HEIGHT = 22;
const TEXT_BASELINE = 15;
const PILL_DROP = 10;

export class Drawing {
  /**
   * @param {Layout} layout
   * @param {Search} search
   * @param {boolean} isFlipped Whether the root is at the bottom.
   */
  constructor(layout, search, isFlipped) {
    this.layout = layout;
    this.search = search;
    this.isFlipped = isFlipped;
    this.height = layout.rows * ROW_HEIGHT;
    /** @type {Map<Element, {node: number, total: number, isRest: boolean}>} */
    this.targets = new Map();
    /** @type {Map<number, Element>} */
    this.boxOfNode = new Map();
    this.element = svg("svg", { width: layout.width, height: this.height, "aria-hidden": "true" });
    for (const box of layout.boxes) this.element.append(this.#box(box));
    for (const pill of layout.pills) this.element.append(this.#pill(pill));
  }

  /**
   * The top edge of something, given how far it is from the root's side.
   * @param {number} distance
   * @param {number} height
   */
  #top(distance, height = 0) {
    return this.isFlipped ? this.height - distance - height : distance;
  }

  /** @param {Box} rest */
  #hidesMatch(rest) {
    const isHidden = (/** @type {number} */ child) => !this.boxOfNode.has(child);
    const children = this.layout.tree.childrenOf(rest.node);
    return children.some((child) => this.search.holdsMatch[child] && isHidden(child));
  }

  /** @param {Box} box */
  #style(box) {
    const { tree } = this.layout;
    if (box.isRest) return this.#hidesMatch(box) ? "rest match" : "rest";
    return [
      tree.frame(box.node).style,
      tree.failing.has(box.node) && "failing",
      this.search.isMatch(box.node) && "match",
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {Box} box */
  #isDimmed(box) {
    if (!this.search.query) return box.row < this.layout.focusRow;
    return !box.isRest && !this.search.isMatch(box.node);
  }

  /** @param {Box} box */
  #box(box) {
    const style = this.#style(box);
    const gap = style.startsWith("inlined") ? 0 : 1;
    const height = ROW_HEIGHT - gap;
    const top = this.#top(box.row * ROW_HEIGHT + gap, height);
    const y = this.#top(box.row * ROW_HEIGHT, ROW_HEIGHT) + TEXT_BASELINE;
    const shape = { x: box.x.toFixed(1), y: top, width: box.width - 1, height, rx: 2 };
    const group = svg("g", { class: `box ${style}` }, svg("rect", shape));
    // Under the text, so that a dimmed frame can still be read, on a dark page too.
    if (this.#isDimmed(box)) group.append(svg("rect", { ...shape, class: "veil" }));
    if (box.caption) {
      const place = box.isCaptionOutside ? "outside" : "caption";
      group.append(svg("text", { class: place, x: box.captionX, y }, box.caption));
    }
    if (box.figure) {
      const x = box.x + box.width - TEXT_PADDING;
      group.append(svg("text", { class: "figure", x, y }, box.figure));
    }
    this.targets.set(group, box);
    if (!box.isRest) this.boxOfNode.set(box.node, group);
    return group;
  }

  /** @param {Pill} pill */
  #pill({ node, text, caught, row, x, width, anchorRow, anchorX }) {
    const distance = row * ROW_HEIGHT + PILL_DROP;
    const height = ROW_HEIGHT - 1;
    const y = this.#top(distance, height);
    const leader = `M${anchorX} ${this.#top((anchorRow + 1) * ROW_HEIGHT)}V${this.#top(distance)}`;
    const group = svg(
      "g",
      { class: caught ? "pill caught" : "pill" },
      svg("path", { d: leader }),
      svg("rect", { x: x.toFixed(1), y, width, height, rx: 4 }),
      svg("text", { class: "caption", x: x + width / 2, y: y + TEXT_BASELINE - 1 }, text),
    );
    this.targets.set(group, { node, total: this.layout.tree.totals[node], isRest: false });
    return group;
  }

  /** @param {Event} event */
  targetOf({ target }) {
    const group = target instanceof Element ? target.closest("g") : null;
    return group ? this.targets.get(group) : undefined;
  }
}

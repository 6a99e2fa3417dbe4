/** @import { Flame } from "./types.js" */

/** The call tree in one metric. Nothing here recurses, since a stack may be very deep. */
export class Tree {
  /**
   * @param {Flame} flame
   * @param {number} series
   */
  constructor(flame, series) {
    this.flame = flame;
    this.series = series;
    this.title = flame.series[series].title;
    this.unit = flame.series[series].unit;
    this.self = flame.series[series].self;
    this.totals = Float64Array.from(this.self);
    this.size = flame.parents.length;
    /** @type {(number[] | undefined)[]} */
    this.children = new Array(this.size);
    this.isSorted = new Uint8Array(this.size);
    for (let node = this.size - 1; node > 0; node--) {
      this.totals[flame.parents[node]] += this.totals[node];
      (this.children[flame.parents[node]] ??= []).push(node);
    }
    /** The frames on the way to a callout, which are drawn however little they cost. */
    this.pinned = new Set(flame.callouts.flatMap(({ node }) => this.ancestors(node)));
    const failures = flame.callouts.filter(({ caught }) => !caught);
    this.failing = new Set(failures.flatMap(({ node }) => this.ancestors(node)));
  }

  /** @param {number} node */
  frame(node) {
    return this.flame.frames[this.flame.frameOf[node]];
  }

  /**
   * From the root to the node's parent.
   * @param {number} node
   */
  ancestors(node) {
    const path = [];
    while (node !== 0) path.push((node = this.flame.parents[node]));
    return path.reverse();
  }

  /**
   * The heaviest first.
   * @param {number} node
   */
  childrenOf(node) {
    const children = this.children[node] ?? [];
    if (!this.isSorted[node]) children.sort((a, b) => this.totals[b] - this.totals[a] || a - b);
    this.isSorted[node] = 1;
    return children;
  }

  /**
   * Whether some zoom can show the node in this metric.
   * @param {number} node
   */
  isDrawable(node) {
    return this.totals[node] > 0 || this.pinned.has(node);
  }
}

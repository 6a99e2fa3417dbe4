/** @import { Tree } from "./tree.js" */

/**
 * Plain text comes first, since a name such as "[pool] swap" is also a regular expression, and one
 * that means something else.
 * @param {string[]} names
 * @param {string} query
 */
export function matchNames(names, query) {
  const text = query.toLowerCase();
  const literal = names.map((name) => name.toLowerCase().includes(text));
  if (literal.includes(true)) return literal;
  try {
    const pattern = new RegExp(query, "i");
    return names.map((name) => pattern.test(name));
  } catch {
    return literal;
  }
}

/** The frames that match a query. */
export class Search {
  /**
   * @param {Tree} tree
   * @param {string} query
   */
  constructor(tree, query) {
    const { frames, parents } = tree.flame;
    this.tree = tree;
    this.query = query;
    const names = frames.map(({ captions }) => captions[0]);
    this.frameMatches = query ? matchNames(names, query) : [];
    /** @type {number[]} The heaviest first. */
    this.nodes = [];
    /** What the matches cost together; one inside another is not counted again. */
    this.cost = 0;
    /** By node: whether it or anything that it called matches. */
    this.holdsMatch = new Uint8Array(tree.size);
    if (!query) return;

    const isInMatch = new Uint8Array(tree.size);
    for (let node = 0; node < tree.size; node++) {
      if (this.isMatch(node) && tree.isDrawable(node)) this.nodes.push(node);
      isInMatch[node] = this.isMatch(node) ? 1 : isInMatch[parents[node]];
      if (isInMatch[node]) this.cost += tree.self[node];
    }
    for (const node of this.nodes) this.holdsMatch[node] = 1;
    for (let node = tree.size - 1; node > 0; node--) {
      this.holdsMatch[parents[node]] |= this.holdsMatch[node];
    }
    this.nodes.sort((a, b) => tree.totals[b] - tree.totals[a]);
  }

  /** @param {number} node */
  isMatch(node) {
    return this.frameMatches[this.tree.flame.frameOf[node]] === true;
  }
}

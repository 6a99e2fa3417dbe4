// Where the boxes go. flame/layout.cpp does the same for the still picture.

/** @import { Box, Callout, Frame, Pill } from "./types.js" */
/** @import { Tree } from "./tree.js" */
import { percent, shareOf } from "./dom.js";

export const TEXT_PADDING = 5;
const CHARACTER_WIDTH = 6.7;
const NARROWEST_BOX = 2;
const NARROWEST_PINNED_BOX = 4;
const MOST_ROWS = 256;
const MOST_ANCESTOR_ROWS = 48;
const FEWEST_CHARACTERS = 4;

/** @param {string} text */
const textWidth = (text) => [...text].length;
/** @param {string} text */
const pixelsFor = (text) => textWidth(text) * CHARACTER_WIDTH;
/** @param {number} width */
const charactersIn = (width) =>
  Math.floor(Math.max(0, (width - 2 * TEXT_PADDING) / CHARACTER_WIDTH));

/**
 * @param {string} text
 * @param {number} room
 */
function clipped(text, room) {
  return textWidth(text) <= room ? text : `${[...text].slice(0, room - 1).join("")}…`;
}

/**
 * @param {Frame} frame
 * @param {number} room
 */
function fitCaption({ captions }, room) {
  const whole = captions.find((caption) => textWidth(caption) <= room);
  return whole ?? (room < FEWEST_CHARACTERS ? "" : clipped(captions[captions.length - 1], room));
}

export class Layout {
  /**
   * @param {Tree} tree
   * @param {number} focus The node that fills the width, under its ancestors.
   * @param {number} width
   */
  constructor(tree, focus, width) {
    this.tree = tree;
    this.focus = focus;
    this.width = width;
    /** @type {Box[]} In the order to draw them. */
    this.boxes = [];
    /** @type {Pill[]} */
    this.pills = [];
    this.rows = 0;

    const ancestors = tree.ancestors(focus).slice(-MOST_ANCESTOR_ROWS);
    this.focusRow = ancestors.length;
    [...ancestors, focus].forEach((node, row) => this.#add(node, row, 0, width));
    for (let index = this.focusRow; index < this.boxes.length; index++) {
      const box = this.boxes[index];
      this.rows = box.row + 1;
      if (!box.isRest && this.rows < MOST_ROWS) this.#placeChildren(box);
    }
    for (const box of this.boxes) if (!box.isRest) this.#addCaption(box);
    for (const callout of tree.flame.callouts) this.#placePill(callout);
    const isOnTop = (/** @type {Box} */ box) => Number(!box.isRest && tree.pinned.has(box.node));
    this.boxes.sort((a, b) => isOnTop(a) - isOnTop(b));
  }

  /** @param {number} total */
  #widthOf(total) {
    return shareOf(total, this.tree.totals[this.focus]) * this.width;
  }

  /**
   * @param {number} node
   * @param {number} row
   * @param {number} x
   * @param {number} width
   * @param {number} [rest] The cost of the node's children that are too narrow to draw.
   */
  #add(node, row, x, width, rest) {
    const total = rest ?? this.tree.totals[node];
    const text = { caption: "", figure: "", captionX: x + TEXT_PADDING, isCaptionOutside: false };
    this.boxes.push({ node, row, x, width, total, isRest: rest !== undefined, ...text });
  }

  /** @param {Box} parent */
  #placeChildren(parent) {
    const { totals, pinned } = this.tree;
    let x = parent.x;
    let rest = 0;
    for (const child of this.tree.childrenOf(parent.node)) {
      const width = this.#widthOf(totals[child]);
      if (width < NARROWEST_BOX && !pinned.has(child)) {
        rest += totals[child];
        continue;
      }
      // Under a frame that cost nothing, there is no share for the width to show.
      const least = totals[this.focus] === 0 ? this.width : NARROWEST_PINNED_BOX;
      const drawn = pinned.has(child) ? Math.max(width, least) : width;
      this.#add(child, parent.row + 1, Math.min(x, parent.x + parent.width - drawn), drawn);
      x += width;
    }
    const restWidth = this.#widthOf(rest);
    if (restWidth >= NARROWEST_BOX) this.#add(parent.node, parent.row + 1, x, restWidth, rest);
  }

  /** @param {Box} box */
  #addCaption(box) {
    const { flame, totals, failing } = this.tree;
    const frame = this.tree.frame(box.node);
    const room = charactersIn(box.width);
    if (room === 0 && !failing.has(box.node)) return;
    const share = flame.isDifference ? "" : percent(shareOf(box.total, totals[0]));
    const figure = [frame.figure, share].filter(Boolean).join(" · ");
    box.caption = fitCaption(frame, room);
    if (textWidth(box.caption) + 2 + textWidth(figure) <= room) box.figure = figure;
    const shortest = frame.captions[frame.captions.length - 1];
    if (failing.has(box.node) && textWidth(shortest) > room) this.#moveCaptionOut(box, frame);
  }

  /**
   * Into the wider of the gaps on either side, if more of it fits there.
   * @param {Box} box
   * @param {Frame} frame
   */
  #moveCaptionOut(box, frame) {
    let left = box.x;
    let right = this.width - box.x - box.width;
    for (const other of this.boxes) {
      if (other.row !== box.row || other === box) continue;
      if (other.x < box.x) left = Math.min(left, box.x - other.x - other.width);
      else right = Math.min(right, other.x - box.x - box.width);
    }
    if (Math.max(left, right) <= box.width) return;
    box.caption = fitCaption(frame, charactersIn(Math.max(left, right)));
    box.captionX =
      left > right
        ? box.x - TEXT_PADDING - pixelsFor(box.caption)
        : box.x + box.width + TEXT_PADDING;
    box.isCaptionOutside = true;
  }

  /** @param {Callout} callout */
  #placePill(callout) {
    const path = new Set(this.tree.ancestors(callout.node)).add(callout.node);
    const anchor = this.boxes.findLast((box) => !box.isRest && path.has(box.node));
    if (!anchor || !path.has(this.focus)) return;
    const own = Math.max(this.#widthOf(this.tree.self[anchor.node]), NARROWEST_PINNED_BOX);
    const anchorX = anchor.x + anchor.width - own / 2;
    const text = clipped(callout.text, charactersIn(this.width - 2 * TEXT_PADDING));
    const width = pixelsFor(text) + 4 * TEXT_PADDING;
    const x = Math.max(0, Math.min(anchorX - width / 2, this.width - width));

    const outsideCaptions = this.boxes
      .filter((box) => box.isCaptionOutside)
      .map((box) => ({ row: box.row, x: box.captionX, width: pixelsFor(box.caption) }));
    const row = [...this.boxes, ...outsideCaptions, ...this.pills]
      .filter((other) => other.x < x + width && x < other.x + other.width)
      .reduce((lowest, other) => Math.max(lowest, other.row + 1), 0);
    this.pills.push({ ...callout, text, row, x, width, anchorRow: anchor.row, anchorX });
    this.rows = Math.max(this.rows, row + 2);
  }
}

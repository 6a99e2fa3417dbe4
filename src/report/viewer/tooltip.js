/** @import { Tree } from "./tree.js" */
import { html, percent, shareOf, withCommas } from "./dom.js";

/**
 * A frame's name, then what there is to say of it.
 * @param {Tree} tree
 * @param {number} node
 */
export function describe(tree, node) {
  const { captions, figure, detail } = tree.frame(node);
  if (tree.flame.isDifference) return [captions[0], detail, figure].filter(Boolean);
  const total = tree.totals[node];
  const calls = tree.flame.calls[node];
  const lines = [
    captions[0],
    `${withCommas(total)} ${tree.unit}, ${percent(shareOf(total, tree.totals[0]))}`,
    tree.self[node] !== total && `${withCommas(tree.self[node])} in itself`,
    calls > 0 && `${withCommas(calls)} ${calls === 1 ? "call" : "calls"}`,
    figure,
    detail,
  ];
  return lines.flatMap((line) => (line ? [line] : []));
}

export class Tooltip {
  element = html("div", { class: "tooltip", role: "tooltip", hidden: "" });

  /**
   * @param {string[]} lines
   * @param {MouseEvent} event
   */
  show([name, ...rest], { clientX, clientY }) {
    const gap = 14;
    const { element } = this;
    element.replaceChildren(html("b", {}, name), ...rest.map((line) => html("div", {}, line)));
    element.hidden = false;
    const parent = element.parentElement?.getBoundingClientRect();
    if (!parent) return;
    const fitsBelow = clientY + gap + element.offsetHeight < window.innerHeight;
    const top = fitsBelow ? clientY + gap : clientY - gap - element.offsetHeight;
    const left = Math.min(clientX - parent.left + gap, parent.width - element.offsetWidth);
    element.style.left = `${Math.max(0, left)}px`;
    element.style.top = `${top - parent.top}px`;
  }

  hide() {
    this.element.hidden = true;
  }
}

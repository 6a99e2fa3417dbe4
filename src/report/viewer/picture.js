// The SVG file's entry point: it swaps the still picture for the interactive graph.

/** @import { Picture } from "./types.js" */
import { byId, embeddedData, html, svg } from "./dom.js";
import { mountFlamegraph } from "./toolbar.js";

/** @param {Picture["heading"]} heading */
function headingOf({ title, verdict, failed, subtitle }) {
  const outcome = html("span", { class: failed ? "bad" : "good" }, verdict);
  return html("hgroup", {}, html("h1", {}, title, " ", outcome), html("p", {}, subtitle));
}

const data = /** @type {Picture} */ (embeddedData());
const still = byId("still");
const picture = still.closest("svg");
const stage = html("div", { class: "stage" }, headingOf(data.heading));

function fitToStage() {
  picture?.setAttribute("height", `${Math.max(stage.offsetHeight, window.innerHeight)}`);
}

picture?.removeAttribute("viewBox");
picture?.setAttribute("width", "100%");
still.replaceWith(svg("foreignObject", { width: "100%", height: "100%" }, stage));
mountFlamegraph(stage, data).addEventListener("draw", fitToStage);
window.addEventListener("resize", fitToStage);
fitToStage();

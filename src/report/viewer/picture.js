// The SVG file's entry point: it swaps the still picture for the interactive graph.

/** @import { Flame } from "./types.js" */
import { byId, embeddedData, html, svg } from "./dom.js";
import { mountFlamegraph } from "./toolbar.js";

const still = byId("still");
const picture = still.closest("svg");
const stage = html("div", { class: "stage" });

function fitToStage() {
  picture?.setAttribute("height", `${Math.max(stage.offsetHeight, window.innerHeight)}`);
}

picture?.removeAttribute("viewBox");
picture?.setAttribute("width", "100%");
still.remove();
picture
  ?.querySelector(".title")
  ?.before(svg("foreignObject", { width: "100%", height: "100%" }, stage));
mountFlamegraph(stage, /** @type {Flame} */ (embeddedData())).addEventListener("draw", fitToStage);
window.addEventListener("resize", fitToStage);
fitToStage();

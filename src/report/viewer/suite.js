/** @import { Report, SuiteCall } from "./types.js" */
import { button, byId, embeddedData, html, withCommas } from "./dom.js";

const ROWS_AT_A_TIME = 200;
const FIGURES = ["CPU", "Memory", "Fee"];

/**
 * A call's own report, made of its packed part and of this page's styles, script and sources.
 * @param {number} page
 */
async function pageOfCall(page) {
  const packed = Uint8Array.from(atob(byId(`page-${page}`).textContent ?? ""), (letter) =>
    letter.charCodeAt(0),
  );
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const text = await new Response(stream).text();
  const split = text.indexOf("\n");
  const report = /** @type {Report} */ (JSON.parse(text.slice(0, split)));
  const { files } = /** @type {Report} */ (embeddedData());
  for (const file of report.files) {
    file.text = files.find(({ id }) => id === file.id)?.text ?? null;
  }
  const data = JSON.stringify(report).replaceAll("<", "\\u003c");
  /** @type {(tag: string, content: string | null | undefined, more?: string) => string} */
  const element = (tag, content, more = "") => `<${tag} ${more}>${content}</${tag}>`;
  return [
    // Without its own base, a link within it would lead to this page.
    '<!doctype html><base href="about:srcdoc">',
    element("style", document.querySelector("style")?.textContent),
    text.slice(split),
    element("script", data, 'id="data" type="application/json"'),
    element("script", byId("viewer").textContent),
  ].join("");
}

/** Every call of the suite. A click opens its profile. */
class CallList {
  #filter = html("input", {
    type: "search",
    placeholder: "Filter by test, function or remark",
    "aria-label": "Filter the calls",
  });
  #rows = html("tbody");
  #more = button("", () => this.#draw(this.#rows.childElementCount + ROWS_AT_A_TIME));
  #frame = html("iframe", { title: "The call's profile" });
  #title = html("h2", { class: "code" });
  #dialog = html("dialog", { id: "call" });
  /** The figure that the calls are sorted by; -1 for their tests' order. */
  #sortedBy = -1;
  #headings = FIGURES.map((name, index) =>
    html(
      "th",
      { class: "number" },
      button(name, () => this.#sort(index)),
    ),
  );

  /** @param {SuiteCall[]} calls */
  constructor(calls) {
    this.calls = calls;
    const titles = ["Call", "Test", "", "Outcome"].map((name) => html("th", {}, name));
    const head = html("thead", {}, html("tr", {}, ...this.#headings, ...titles));
    byId("calls").append(
      html("div", { class: "heading" }, html("h2", {}, "Calls"), this.#filter),
      html("div", { class: "scroll" }, html("table", {}, head, this.#rows), this.#more),
    );
    const close = button("Back to the suite", () => this.#dialog.close());
    this.#dialog.append(html("div", { class: "heading" }, close, this.#title), this.#frame);
    document.body.append(this.#dialog);
    this.#filter.addEventListener("input", () => this.#draw());
    for (const cell of byId("by-function").querySelectorAll("td.code")) {
      const name = cell.textContent ?? "";
      cell.replaceChildren(button(name, () => this.#showOnly(name.replace(/ ~$/, ""))));
    }
    this.#draw();
  }

  /** @param {string} name */
  #showOnly(name) {
    this.#filter.value = `${name} `;
    this.#draw();
    byId("calls").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} figure */
  #sort(figure) {
    this.#sortedBy = this.#sortedBy === figure ? -1 : figure;
    this.#headings.forEach((heading, index) => {
      heading.ariaSort = index === this.#sortedBy ? "descending" : null;
    });
    this.#draw();
  }

  #draw(count = ROWS_AT_A_TIME) {
    const wanted = this.#filter.value.toLowerCase();
    const shown = this.calls.filter(({ call, test, remark, outcome }) =>
      `${call} ${test} ${remark} ${outcome} `.toLowerCase().includes(wanted),
    );
    const by = this.#sortedBy;
    if (by !== -1) shown.sort((a, b) => b.figures[by] - a.figures[by]);
    this.#rows.replaceChildren(...shown.slice(0, count).map((call) => this.#row(call)));
    this.#more.hidden = shown.length <= count;
    this.#more.textContent = `Show more of ${withCommas(shown.length)}`;
  }

  /** @param {SuiteCall} call */
  #row(call) {
    const row = html(
      "tr",
      {},
      ...call.figures.map((amount) => html("td", { class: "number" }, withCommas(amount))),
      html("td", { class: "code" }, html("button", { type: "button" }, call.call)),
      html("td", { class: "code long dim" }, call.test),
      html("td", { class: "warning" }, call.remark),
      html("td", { class: "code long" }, call.outcome),
    );
    row.addEventListener("click", () => void this.#open(call));
    return row;
  }

  /** @param {SuiteCall} call */
  async #open({ call, test, page }) {
    this.#title.textContent = `${call} in ${test}`;
    this.#dialog.showModal();
    this.#frame.srcdoc = await pageOfCall(page);
  }
}

new CallList(/** @type {SuiteCall[]} */ (JSON.parse(byId("call-data").textContent ?? "")));

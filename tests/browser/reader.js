// What a reader of a report does and sees. Nothing here waits for a time.

/** @import { KeyInput, Page } from "puppeteer-core" */
import assert from "node:assert/strict";

export const FRAME = ".canvas .box";

export class Reader {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * The text of each element that matches, and that holds `part`.
   * @param {string} selector
   */
  async texts(selector, part = "") {
    const all = await this.page.evaluate(
      (css) => [...document.querySelectorAll(css)].map((each) => each.textContent ?? ""),
      selector,
    );
    return all.filter((text) => text.includes(part));
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector))[0] ?? assert.fail(`nothing is ${selector}`);
  }

  /**
   * Where the first element that holds `part` is, and whether it can be seen there.
   * @param {string} selector
   */
  async place(selector, part = "", scrollsToIt = false) {
    const place = await this.page.evaluate(
      (css, text, scrolls) => {
        const all = [...document.querySelectorAll(css)];
        const element = all.find((each) => each.textContent?.includes(text));
        if (!element) return undefined;
        if (scrolls) {
          element.scrollIntoView({ block: "nearest" });
          // Firefox does not do that for a part of an SVG picture.
          const box = element.getBoundingClientRect();
          scrollBy(0, Math.min(0, box.top) || Math.max(0, box.bottom - innerHeight));
        }
        const { left, top, width, height } = element.getBoundingClientRect();
        const [x, y] = [left + width / 2, top + height / 2];
        return { x, y, isSeen: element.contains(document.elementFromPoint(x, y)) };
      },
      selector,
      part,
      scrollsToIt,
    );
    return place ?? assert.fail(`no ${selector} holds '${part}'`);
  }

  /** @param {string} selector */
  async sees(selector, part = "") {
    return (await this.place(selector, part)).isSeen;
  }

  /** @param {string} selector */
  async click(selector, part = "") {
    const { x, y } = await this.place(selector, part, true);
    await this.page.mouse.click(x, y);
  }

  /** @param {string} selector */
  async hover(selector, part = "") {
    const { x, y } = await this.place(selector, part, true);
    await this.page.mouse.move(x + 1, y);
  }

  /** @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string} query */
  async search(query) {
    await this.press("/");
    await this.page.keyboard.type(query);
  }

  /**
   * A frame's width, as a share of the graph's.
   * @param {string} name
   */
  async shareOf(name) {
    return this.page.evaluate(
      (css, text) => {
        const box = [...document.querySelectorAll(css)].find((each) =>
          each.textContent?.includes(text),
        );
        const width = Number(box?.querySelector("rect")?.getAttribute("width")) + 1;
        return (width / Number(box?.closest("svg")?.getAttribute("width"))).toFixed(2);
      },
      FRAME,
      name,
    );
  }

  /** The text of each name, label, cell and heading that is cut short or sticks out at the side. */
  async cutOff() {
    return this.page.evaluate(() => {
      const selector =
        "td:not(.quote), th, mark, .name, h1, h2, p, pre.verbatim, .cards pre, dd, .readout > *";
      const isCut = (/** @type {Element} */ element) => {
        // Ten columns of figures cannot fit a narrow window, so those scroll.
        if (innerWidth < 1100 && element.closest("table:has(th:nth-child(10))")) return false;
        const edge = (
          element.closest(".scroll") ?? document.documentElement
        ).getBoundingClientRect();
        const isClipped =
          getComputedStyle(element).overflowX !== "visible" &&
          (element.scrollWidth > element.clientWidth + 1 ||
            (!element.matches("pre") && element.scrollHeight > element.clientHeight + 1));
        return isClipped || element.getBoundingClientRect().right > edge.right + 1;
      };
      return [...document.querySelectorAll(selector)].filter(isCut).map((each) => each.textContent);
    });
  }
}

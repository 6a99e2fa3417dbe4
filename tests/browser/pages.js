// Whole pages of each kind: a canister's, a replay's, a suite's and a comparison's.

/** @import { Reader } from "./reader.js" */
import assert from "node:assert/strict";
import { FRAME } from "./reader.js";
import { browserName, testReport, WIDTHS } from "./reports.js";

/**
 * The text of an element of the suite's call that is being opened.
 * @param {Reader} reader
 * @param {string} selector
 */
async function textInCall({ page }, selector) {
  await page.waitForFunction(() => {
    const call = document.querySelector("iframe")?.contentDocument;
    return call?.URL === "about:srcdoc" && call.readyState === "complete";
  });
  return page.evaluate(
    (css) =>
      document.querySelector("iframe")?.contentDocument?.querySelector(css)?.textContent ?? "",
    selector,
  );
}

for (const width of WIDTHS) {
  for (const name of ["memory", "canister", "replay", "project", "compared"]) {
    testReport(
      `${name}.html`,
      "no name, label or column is cut off",
      async (reader) => {
        assert.ok((await reader.texts("td")).length > 20);
        assert.deepEqual(await reader.cutOff(), []);
      },
      width,
    );
  }
}

testReport("canister.html", "two canisters' src/lib.rs are told apart", async (reader) => {
  const files = await reader.texts("#source option", "src/lib.rs");
  assert.deepEqual(files, ["[relay] src/lib.rs", "[counter] src/lib.rs"]);
  assert.match(await reader.text("#source .current"), /is too high.*\[PANIC: Assert\]/);
  await reader.click(FRAME, "[counter] add");
  assert.equal(await reader.text("#source option:checked"), "[counter] src/lib.rs");
  assert.match(await reader.text("#source .current"), /fn add\(/);
  await reader.click(".switch button", "Fee");
  assert.deepEqual(await reader.texts("#rankings h2", "Contracts"), [
    "Contracts by fee, in cycles",
  ]);
});

testReport(
  "replay.html",
  "a replay leads from a search to the contract's source",
  async (reader) => {
    assert.match(await reader.text("#verdict"), /mint succeeded/);
    await reader.search("] mint");
    assert.match(await reader.text("#source .current"), /pub fn mint\(/);
  },
);

testReport("project.html", "a real suite's call opens with its own rankings", async (reader) => {
  await reader.click("#by-function button", "market.count");
  await reader.click("#calls tbody tr", "market.count");
  assert.match(await textInCall(reader, "#rankings tbody tr"), /src\/lib\.rs.*\(0\.\.rounds\)/);
});

testReport(
  "suite.html",
  "a call is found by the filter, and opens with its source",
  async (reader) => {
    assert.equal((await reader.texts("#calls tbody tr")).length, 200);
    await reader.click("#calls input");
    await reader.page.keyboard.type("PANIC");
    await reader.click("#calls tbody tr");
    assert.match(await textInCall(reader, "#source .current"), /load\(env\) \+ amount/);
    await reader.click("#call button", "Back to the suite");
    assert.deepEqual(await reader.texts("#call[open]"), []);
  },
);

testReport(
  "project.html",
  "a table that scrolls sideways keeps its names",
  async (reader) => {
    await reader.hover("#by-function td:last-child");
    assert.ok(await reader.sees("#by-function td:last-child"));
    assert.ok(await reader.sees("#by-function td:first-child"));
  },
  800,
);

testReport("swap.html", "the theme follows its button, and the system", async (reader) => {
  const { page } = reader;
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const first = await background();
  await reader.click("#theme");
  assert.notEqual(await background(), first);
  await reader.click("#theme");
  assert.equal(await background(), first);
  // Puppeteer cannot change the system's theme in Firefox.
  if (browserName === "firefox") return;
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await page.waitForSelector('[data-theme="dark"]');
  assert.notEqual(await background(), first);
  await page.emulateMediaFeatures([]);
});

// Opens the reports in the browser that $TEST_BROWSER names.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browsers.js";
import { Reader } from "./reader.js";
import { writeReports } from "./samples.js";

export const browserName = process.env.TEST_BROWSER ?? "chromium";
export const WIDTHS = [1280, 800];
const HEIGHT = 720;

const folder = mkdtempSync(join(tmpdir(), "costprof-browser-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
writeReports(folder);
const browser = await launch(browserName);
after(() => browser.close());

// One tab for all tests, since opening one takes longer than most of them.
const page = await browser.newPage();
page.setDefaultTimeout(0);
let url = "";
/** @type {string[]} */
const faults = [];
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
page.on("pageerror", (error) => faults.push(`${error}`));
page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
page.on("request", (request) => {
  if (request.url() !== url && !request.url().startsWith("data:")) faults.push(request.url());
});

let opened = 0;

/**
 * A test that also fails on any console error, dialog or request for another file.
 * @param {string} file
 * @param {string} title
 * @param {(reader: Reader) => Promise<void>} body
 */
export function testReport(file, title, body, width = WIDTHS[0]) {
  test(`${file}, ${width} px: ${title}`, async () => {
    // At a new address, the browser restores no scroll position or typed text.
    url = `${pathToFileURL(join(folder, file)).href}?${++opened}`;
    faults.length = 0;
    if (page.viewport()?.width !== width) await page.setViewport({ width, height: HEIGHT });
    await page.goto(url);
    await body(new Reader(page));
    assert.deepEqual(faults, []);
  });
}

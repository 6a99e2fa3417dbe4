// Opens the sample reports in headless Chromium.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "costprof-browser-"));
execFileSync(process.env.WRITE_SAMPLES ?? "build/tests/browser/write_samples", [folder]);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test that also fails on any console error, dialog or request for another file.
 * @param {string} file
 * @param {string} title
 * @param {(page: Page) => Promise<void>} body
 */
export function testReport(file, title, body) {
  test(`${file}: ${title}`, async () => {
    const url = pathToFileURL(join(folder, file)).href;
    const page = await browser.newPage({ viewport: { width: 1300, height: 900 }, offline: true });
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    try {
      await page.goto(url);
      await body(page);
    } finally {
      await page.close();
    }
    assert.deepEqual(faults, []);
  });
}

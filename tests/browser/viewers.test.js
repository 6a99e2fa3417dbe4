/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { testReport } from "./reports.js";

/**
 * @param {Page} page
 * @param {string} text
 */
function frame(page, text) {
  return page.locator(".canvas .box", { hasText: text }).first();
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function widthOf(page, text) {
  return Number(await frame(page, text).locator("rect").getAttribute("width"));
}

/**
 * @param {Page} page
 * @param {string} selector
 */
async function textOf(page, selector) {
  return (await page.locator(selector).first().textContent()) ?? "";
}

for (const format of ["html", "svg"]) {
  testReport(`swap.${format}`, "a click zooms, and Escape goes back", async (page) => {
    const whole = await widthOf(page, "root");
    assert.ok((await widthOf(page, "[USDC] transfer")) < whole / 4);
    await frame(page, "[USDC] transfer").click();
    assert.equal(await widthOf(page, "[USDC] transfer"), whole);
    assert.equal(await frame(page, "put_contract_data").count(), 0);
    await page.keyboard.press("Escape");
    assert.equal(await frame(page, "put_contract_data").count(), 1);
  });

  testReport(`swap.${format}`, "hovering gives a frame's cost", async (page) => {
    await frame(page, "put_contract_data").hover();
    assert.match(await textOf(page, ".tooltip"), /put_contract_data.*240,000/s);
  });

  testReport(`swap.${format}`, "a search marks and sums its matches", async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("(get|put)_contract");
    assert.match(await textOf(page, ".matches"), /^2 frames, 28/);
    assert.equal(await page.locator(".canvas .match").count(), 2);
    await page.keyboard.press("Enter");
    assert.equal(await widthOf(page, "put_contract_data"), await widthOf(page, "root"));
  });

  testReport(`swap.${format}`, "the metric sets the widths", async (page) => {
    const share = async () => (await widthOf(page, "instantiate")) / (await widthOf(page, "root"));
    assert.equal((await share()).toFixed(2), "0.30");
    await page.locator(".switch button", { hasText: "Memory" }).click();
    assert.equal((await share()).toFixed(2), "0.60");
  });

  testReport(`swap.${format}`, "the keyboard moves and zooms", async (page) => {
    await page.locator(".canvas").focus();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.match(await textOf(page, ".status"), /^\[pool\] swap/);
    assert.equal(await widthOf(page, "[pool] swap"), await widthOf(page, "root"));
  });

  testReport(`panicked.${format}`, "a failure that cost nothing can be read", async (page) => {
    assert.match(await textOf(page, ".canvas .pill"), /\[PANIC: Overflow\]/);
    assert.equal(await page.locator(".canvas .failing", { hasText: "[pool] swap" }).count(), 1);
    assert.equal(await page.locator(".canvas .failing", { hasText: "USDC" }).count(), 0);
  });

  testReport(`runaway.${format}`, "the loop has its line and iterations", async (page) => {
    assert.match(await textOf(page, ".canvas .loop"), /\[LOOP\] \(src\/pool\.rs:8\).*1,234,567/);
  });

  testReport(`hostile.${format}`, "a module's text stays text", async (page) => {
    await frame(page, "swap_exact").click();
    await frame(page, "swap_exact").hover();
    assert.match(await textOf(page, ".status"), /<\/script><img src=x/);
    assert.equal(await page.locator("img").count(), 0);
  });

  testReport(`large.${format}`, "of 100,000 stacks only the visible are drawn", async (page) => {
    assert.ok((await page.locator(".canvas .box").count()) < 5000);
    await frame(page, "[large] f1 ").click();
    assert.equal(await widthOf(page, "[large] f1 "), await widthOf(page, "root"));
  });
}

testReport("swap.html", "a click on a frame opens its source", async (page) => {
  await frame(page, "put_contract_data").click();
  assert.match(await textOf(page, "#source .current"), /250,000.*set\(&Key::Reserve/);
  await page.keyboard.press("Escape");
  await frame(page, "swap_exact").click();
  assert.match(await textOf(page, "#source .listing"), /PoolClient::new/);
});

testReport("swap.html", "functions sort, and show their callers and callees", async (page) => {
  const first = "#functions tbody tr";
  assert.match(await textOf(page, first), /instantiate pool/);
  await page.locator("#functions th button", { hasText: "Total" }).first().click();
  assert.match(await textOf(page, first), /swap_exact/);
  await page.locator("#functions button.name", { hasText: "[pool] swap" }).first().click();
  assert.match(await textOf(page, ".neighbours"), /swap_exact.*update_reserves.*transfer/s);
});

testReport("panicked.html", "it opens on the verdict and the failing line", async (page) => {
  assert.match(await textOf(page, "main > :first-child"), /\[PANIC: Overflow\].*pool\.rs:7:19/s);
  assert.match(await textOf(page, "#source .current"), /load\(env\) \+ amount/);
});

testReport("swap.html", "the theme follows the system, and its button", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByText("Light theme").waitFor();
  assert.notEqual(await background(), light);
  await page.getByText("Light theme").click();
  assert.equal(await background(), light);
});

testReport(
  "suite.html",
  "a call is found by the filter, and opens with its source",
  async (page) => {
    assert.equal(await page.locator("#calls tbody tr").count(), 200);
    await page.getByLabel("Filter the calls").fill("PANIC: Overflow");
    await page.locator("#calls tbody tr").first().click();
    const call = page.frameLocator("#call iframe");
    assert.match(
      (await call.locator("#source .current").textContent()) ?? "",
      /load\(env\) \+ amount/,
    );
    await page.getByText("Back to the suite").click();
    assert.equal(await page.locator("#call").isVisible(), false);
  },
);

// The flamegraph, in the HTML page and in the SVG file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { FRAME } from "./reader.js";
import { testReport } from "./reports.js";

for (const format of ["html", "svg"]) {
  testReport(`swap.${format}`, "a click zooms, and Escape goes back", async (reader) => {
    assert.equal(await reader.shareOf("[USDC] transfer"), "0.20");
    await reader.click(FRAME, "[USDC] transfer");
    assert.equal(await reader.shareOf("[USDC] transfer"), "1.00");
    assert.equal((await reader.texts(FRAME, "put_contract_data")).length, 0);
    await reader.press("Escape");
    assert.equal((await reader.texts(FRAME, "put_contract_data")).length, 1);
  });

  testReport(`swap.${format}`, "hovering gives a frame's cost", async (reader) => {
    await reader.hover(FRAME, "put_contract_data");
    assert.match(await reader.text(".tooltip"), /put_contract_data.*240,000/s);
  });

  testReport(`swap.${format}`, "a search marks and sums its matches", async (reader) => {
    await reader.search("(ge|pu)t_");
    assert.equal(
      await reader.text(".matches"),
      "2 frames: 280,000 instructions, 28.0% of the total",
    );
    assert.equal((await reader.texts(".canvas .match")).length, 2);
    await reader.press("Enter");
    assert.equal(await reader.shareOf("put_contract_data"), "1.00");
  });

  testReport(`swap.${format}`, "Ctrl+F and Cmd+F are left to the browser", async ({ page }) => {
    const taken = await page.evaluate(() =>
      [{ key: "f", ctrlKey: true }, { key: "f", metaKey: true }, { key: "/" }].map(
        (keys) =>
          !document.dispatchEvent(new KeyboardEvent("keydown", { ...keys, cancelable: true })),
      ),
    );
    assert.deepEqual(taken, [false, false, true]);
  });

  testReport(`swap.${format}`, "the metric sets the widths, and names its unit", async (reader) => {
    assert.equal(await reader.shareOf("instantiate"), "0.30");
    await reader.click(".switch button", "Memory");
    assert.equal(await reader.shareOf("instantiate"), "0.60");
    assert.equal(await reader.text(".scale"), "Width: bytes, of 5,000 in total");
  });

  testReport(`memory.${format}`, "a call that ran out of memory opens on it", async (reader) => {
    assert.equal(await reader.text('.switch [aria-pressed="true"]'), "Memory");
  });

  testReport(`swap.${format}`, "the keyboard moves and zooms", async (reader) => {
    await reader.page.evaluate(() =>
      /** @type {HTMLElement} */ (document.querySelector(".canvas")).focus(),
    );
    await reader.press("ArrowDown", "ArrowDown", "Enter");
    assert.match(await reader.text(".status"), /^\[pool\] swap/);
    assert.equal(await reader.shareOf("[pool] swap"), "1.00");
  });

  testReport(`panicked.${format}`, "a failure that cost nothing can be read", async (reader) => {
    assert.match(await reader.text(".canvas .pill"), /\[PANIC: Overflow\]/);
    assert.equal((await reader.texts(".canvas .failing", "[pool] swap")).length, 1);
    assert.equal((await reader.texts(".canvas .failing", "USDC")).length, 0);
  });

  testReport(`runaway.${format}`, "the loop has its line and iterations", async (reader) => {
    assert.match(await reader.text(".canvas .loop"), /\[LOOP\] \(src\/pool\.rs:8\).*1,234,567/);
  });

  testReport(`hostile.${format}`, "a module's text stays text", async (reader) => {
    await reader.click(FRAME, "swap_exact");
    await reader.hover(FRAME, "swap_exact");
    assert.match(await reader.text(".status"), /<\/script><img src=x/);
    assert.deepEqual(await reader.texts("img"), []);
  });

  testReport(`large.${format}`, "of 100,000 stacks only the visible are drawn", async (reader) => {
    assert.ok((await reader.texts(FRAME)).length < 5000);
    await reader.click(FRAME, "[large] f1 ");
    assert.equal(await reader.shareOf("[large] f1 "), "1.00");
  });
}

testReport("deep.html", "the arrows keep their frame in the window", async (reader) => {
  await reader.click(FRAME, "[large] f1 ");
  await reader.press(...Array(14).fill("ArrowDown"));
  assert.ok(await reader.sees(".cursor", "[large] f15 "));
});

testReport("swap.html", "a frame is dimmed under its text, not with it", async (reader) => {
  const dimmed = () =>
    reader.page.evaluate(() =>
      [...document.querySelectorAll(".box:has(.veil) .caption")].map((text) => {
        const isOnTop = text.previousElementSibling?.matches(".veil");
        const opacity = getComputedStyle(text.parentElement ?? text).opacity;
        return isOnTop && opacity === "1" ? text.textContent?.split(" (")[0] : "too faint";
      }),
    );
  await reader.click(FRAME, "update_reserves");
  assert.deepEqual(await dimmed(), ["root", "[router] swap_exact", "[pool] swap"]);
  await reader.search("pool]");
  assert.deepEqual(await dimmed(), ["root", "[router] swap_exact", "[host] put_contract_data"]);
});

testReport(
  "compared.svg",
  "a new failure leads, and the heading wraps",
  async (reader) => {
    assert.match(await reader.text("h1 .bad"), /^now fails: \[TRAP: BudgetExhausted\] in/);
    assert.match(await reader.text("hgroup p"), /not of the same work\.$/);
    assert.deepEqual(await reader.cutOff(), []);
    assert.ok(await reader.sees(".switch button"));
  },
  800,
);

testReport("hostile.svg", "the still picture's heading fits its width", async ({ page }) => {
  const rights = await page.evaluate(
    (source) => {
      const file = new DOMParser().parseFromString(source, "image/svg+xml");
      const still = document.importNode(
        /** @type {Element} */ (file.getElementById("still")),
        true,
      );
      document.documentElement.append(still);
      const lines = [...still.querySelectorAll(".title, .subtitle")];
      return lines.map((line) => line.getBoundingClientRect().right);
    },
    readFileSync(new URL(page.url()), "utf8"),
  );
  assert.ok(rights.length > 3 && rights.every((right) => right > 0 && right < 1200), `${rights}`);
});

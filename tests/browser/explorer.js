// The source, the functions and the rankings, which follow the flamegraph.

import assert from "node:assert/strict";
import { FRAME } from "./reader.js";
import { testReport, WIDTHS } from "./reports.js";

const LINE = "#source .current";

for (const width of WIDTHS) {
  testReport(
    "panicked.html",
    "a click on a frame brings its line into the window",
    async (reader) => {
      await reader.click(FRAME, "put_contract_data");
      assert.match(await reader.text(LINE), /250,000.*set\(&Key::Reserve/);
      assert.ok(await reader.sees(LINE));
      assert.ok(await reader.sees(FRAME, "put_contract_data"));
      await reader.click(FRAME, "swap_exact");
      assert.match(await reader.text(LINE), /pub fn swap_exact/);
    },
    width,
  );

  testReport(
    "deep.html",
    "a frame of a tall graph stays in view with its line",
    async (reader) => {
      await reader.click(FRAME, "[large] f30 ");
      assert.ok(await reader.sees(`${LINE} th`, "30"));
      assert.ok(await reader.sees(FRAME, "[large] f30 "));
    },
    width,
  );
}

testReport("swap.html", "a search moves the source and the callers", async (reader) => {
  await reader.search("(ge|pu)t_");
  assert.match(await reader.text(LINE), /set\(&Key::Reserve/);
  assert.match(await reader.text('[aria-label="Callers"]'), /update_reserves/);
  await reader.press("Enter", "Enter");
  assert.match(await reader.text(LINE), /get\(&Key::Pool/);
  assert.match(await reader.text('[aria-label="Callers"]'), /swap_exact/);
  assert.ok(await reader.sees(LINE));
});

testReport("swap.html", "functions sort, and show their callers and callees", async (reader) => {
  const first = "#functions tbody tr";
  assert.match(await reader.text(first), /instantiate pool/);
  await reader.click("#functions th button", "Total");
  assert.match(await reader.text(first), /swap_exact/);
  await reader.click("#functions button.name", "[pool] swap");
  assert.match(await reader.text(".neighbours"), /swap_exact.*update_reserves.*transfer/s);
});

testReport("swap.html", "every ranking follows the metric, and names its unit", async (reader) => {
  const titles = () => reader.texts("#explorer h2:not(.code), #rankings h2, .neighbours h3 span");
  const firstRows = () => reader.texts("#rankings tbody tr:first-child");
  assert.equal((await titles()).filter((title) => title.endsWith("instructions")).length, 6);
  assert.match((await firstRows()).join("|"), /^320,000.*router\.rs:3.*\|630,000.*pool/);
  await reader.click(".switch button", "Host calls");
  assert.match((await firstRows()).join("|"), /^266\.7%.*pool\.rs:9.*\|266\.7%.*pool/);
  assert.match(await reader.text("#functions tbody tr"), /put_contract_data/);
  await reader.click(".switch button", "Memory");
  assert.equal((await titles()).filter((title) => title.endsWith("bytes")).length, 6);
  await reader.click("#rankings a", "src/router.rs:2");
  assert.match(await reader.text(LINE), /^500.*Key::Pool/);
});

testReport("panicked.html", "it opens on the verdict and the failing line", async (reader) => {
  assert.match(await reader.text("main > :first-child"), /\[PANIC: Overflow\].*pool\.rs:7:19/s);
  assert.match(await reader.text(LINE), /load\(env\) \+ amount/);
});

// The parts of the VS Code extension that need no editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { callOf, contract, inBuild, profileOf, sourceOf } from "./inputs.js";
import { lineWith } from "./session.js";

const load = (name) => createRequire(import.meta.url)(inBuild(`tests/debug/vscode/out/${name}`));
const { cargoWords, findTests } = load("tests");
const { readCosts } = load("costs");

test("tests are found in inline modules, whatever the line endings", () => {
  const lines = [
    "#[cfg(test)]",
    "mod fees {",
    "    fn helper() {",
    "    }",
    "    #[test]",
    '    #[should_panic(expected = "fn x")]',
    "    fn rounds_down() {}",
    "    // #[test]",
    "    fn disabled() {}",
    "}",
    "#[tokio::test] async fn swaps() {}",
  ];
  for (const ending of ["\n", "\r\n"]) {
    assert.deepEqual(findTests(lines.join(ending)), [
      { line: 4, name: "fees::rounds_down" },
      { line: 10, name: "swaps" },
    ]);
  }
});

test("a file's path gives the test's target and its exact name", () => {
  for (const [file, words] of Object.entries({
    "src/lib.rs": "--lib swaps -- --exact",
    "src/pool/mod.rs": "--lib pool::swaps -- --exact",
    "src/pool/test.rs": "--lib pool::test::swaps -- --exact",
    "tests/fees.rs": "--test fees swaps -- --exact",
    "tests/common/fees.rs": "swaps",
  })) {
    assert.equal(cargoWords(file.split("/"), { name: "swaps" }).join(" "), words);
  }
});

test("a profile gives a line the cost of all that it calls, unless the file has changed", (t) => {
  const profile = profileOf(
    t,
    callOf([contract("front"), contract("back")], "both --first back --second back"),
  );
  const costs = readCosts(JSON.stringify(profile));
  const text = readFileSync(sourceOf("front"), "utf8");
  const line = lineWith(sourceOf("front"), "let one =");
  const callee = profile.call_tree.find((row) => row.depth === 1);
  for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
    const { cpu } = costs.linesOf("", saved).get(line);
    assert.ok(cpu >= callee.cpu && cpu < costs.total / 2);
  }
  assert.equal(costs.linesOf("", `\n${text}`).size, 0);
  assert.throws(() => readCosts("{}"), /not a profile or a suite/);
});

// The calls of a Cargo project's tests, as the extension asks for them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { inBuild, inCheckout } from "./inputs.js";
import { lineWith, Session } from "./session.js";

const load = (name) => createRequire(import.meta.url)(inBuild(`tests/debug/vscode/out/${name}`));
const { cargoWords, findTests } = load("tests");
const { readCosts } = load("costs");

const project = inCheckout("tests/suite/project");
const source = join(project, "src/lib.rs");
const command = [
  "test",
  "--locked",
  "--out-dir",
  join(process.env.CARGO_TARGET_DIR, "suite"),
  "--",
];

test("a test's lens opens its calls, and a mock has no frames of its own", async (t) => {
  const tests = findTests(readFileSync(join(project, "src/test.rs"), "utf8"));
  const chosen = tests.find(({ name }) => name === "mock_with_state");
  const args = [...command, ...cargoWords(["src", "test.rs"], chosen)];
  const session = await Session.launched(t, args, { cwd: project });
  assert.match(session.output, /1 passed/);
  await session.breakIn("__constructor", "total");
  await session.begin();
  assert.equal(await session.value("stock"), "9");
  await session.go("continue");
  assert.deepEqual(await session.scope("Storage"), { "instance stock": "9" });
  assert.match((await session.walk("next", "stepIn"))[1], /Market::total: /);
  assert.deepEqual(await session.go("continue"), { exitCode: 0 });
  assert.match(session.output, /market.total succeeded\nResult: 321/);
});

test("a test's calls can be stepped with all frames", async (t) => {
  const args = ["test", "--all-frames", ...command.slice(1), "--lib", "mock_with_state"];
  const session = await Session.launched(t, args, { cwd: project });
  const [set] = await session.breakIn("Instance::set");
  assert.ok(set.verified);
});

test("a name that no test has is an error of the launch", async (t) => {
  const session = Session.of(t);
  const launch = session.open([...command, "--lib", "no_such_test"], { cwd: project });
  await assert.rejects(launch, /the tests made no call/);
});

test("a saved suite gives the extension each line's cost", () => {
  const costs = readCosts(readFileSync(inBuild("tests/suite/suite.json"), "utf8"));
  const lines = costs.linesOf(source, "");
  const write = lines.get(lineWith(source, "persistent().set(&0u32"));
  assert.ok(write.cpu > 1000 && write.cpu < costs.total && write.fee > 0);
  assert.ok(!lines.has(1));
  assert.equal(costs.linesOf(join(project, "src/test.rs"), "").size, 0);
});

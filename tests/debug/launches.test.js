// Scenarios and saved cases.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { callOf, contract, profileOf, scratchFolder, sourceOf } from "./inputs.js";
import { Session } from "./session.js";

function scenario(t, steps) {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, "steps.toml"), steps.map((step) => `[[step]]\n${step}\n`).join(""));
  return { args: ["--scenario", "steps.toml"], options: { cwd: folder } };
}

const deploy = (name) => `deploy = "${name}"\nwasm = ${JSON.stringify(contract(name))}`;

test("a scenario's calls are one timeline, and its set-up is not in it", async (t) => {
  const award = (points, more) =>
    `call = "walk.award"\nargs = { to = "alice", points = ${points} }\n${more}`;
  const { args, options } = scenario(t, [
    deploy("walk"),
    award(1, ""),
    award(2, 'profile = "first"'),
    award(3, 'profile = "second"'),
  ]);
  const session = await Session.launched(t, args, options);
  await session.breakAt(sourceOf("walk"), "assert!(points < 100");
  await session.begin();
  assert.equal(await session.value("before"), "1");
  await session.go("continue");
  assert.equal(await session.value("before"), "3");
  await session.go("reverseContinue");
  assert.equal(await session.value("before"), "1");
  await session.breakAt(sourceOf("walk"));
  assert.deepEqual(await session.walk("next", "next", "stepBack"), [
    "[walk] Walk::award: }",
    "[walk] Walk::award: to.require_auth();",
    "[walk] Walk::award: }",
  ]);
  assert.deepEqual(await session.go("continue"), { exitCode: 0 });
  assert.deepEqual(session.output.match(/Result: \d/g), ["Result: 1", "Result: 3"]);
});

test("a built-in contract's writes and events stop on the line that called it", async (t) => {
  const { args, options } = scenario(t, [
    'asset = "USDC"',
    deploy("front"),
    deploy("back"),
    'call = "USDC.mint"\nargs = { to = "front", amount = 9 }',
    'call = "front.pay_up_to"\nargs = { back = "back", asset = "USDC", allowed = 4, amount = 4 }\nprofile = "pay"',
  ]);
  const session = await Session.launched(t, args, options);
  await session.ask("setDataBreakpoints", { breakpoints: [{ dataId: "[USDC] Balance(back)" }] });
  await session.ask("setExceptionBreakpoints", { filters: ["event"] });
  assert.equal((await session.begin()).text, "[USDC] persistent Balance(back)");
  assert.match(await session.here(), /^\[back\] Back::collect: .*transfer/);
  assert.match((await session.go("continue")).text, /^\[USDC\] \(transfer, front, back, .*\) 4$/);
});

test("`replay` opens a saved case, with the symbols that it is given", async (t) => {
  const saved = join(scratchFolder(t), "case");
  profileOf(t, callOf(contract("walk"), "tally --count 3", "--save-case", saved));
  const session = await Session.launched(t, ["replay", saved, "--symbols", contract("walk")]);
  await session.breakAt(sourceOf("walk"), "black_box(total)");
  await session.begin();
  assert.equal(await session.value("total"), "5");
});

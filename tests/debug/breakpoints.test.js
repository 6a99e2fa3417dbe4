import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { callOf, contract, renamed, scratchFolder, sourceOf } from "./inputs.js";
import { lineWith, Session } from "./session.js";

const walk = sourceOf("walk");
const tally = callOf(contract("walk"), "tally --count 10");
const award = callOf(contract("walk"), "award --to alice --points 7");

/** The expression's value at each stop, to the end of the call. */
async function valuesAtStops(session, expression) {
  const values = [];
  for (let stop = await session.begin(); stop.reason; stop = await session.go("continue")) {
    values.push(await session.value(expression));
  }
  return values;
}

test("the client library's own sequence hits a breakpoint", async (t) => {
  const place = { path: walk, line: lineWith(walk, "total += points") };
  await Session.of(t).hitBreakpoint({ args: tally }, place);
});

test("conditions and hit counts choose among a loop's iterations", async (t) => {
  for (const [options, rounds] of [
    [{ condition: "round % 4 == 1 && total > 0" }, ["5", "9"]],
    [{ hitCondition: "3" }, ["2"]],
    [{ hitCondition: ">= 9" }, ["8", "9"]],
    [{ hitCondition: "% 2", condition: "points > 20" }, ["6", "8"]],
  ]) {
    const session = await Session.launched(t, tally);
    await session.breakAt(walk, { at: "total += points", ...options });
    assert.deepEqual(await valuesAtStops(session, "round"), rounds);
  }
});

test("a statement of several lines is hit once", async (t) => {
  const session = await Session.launched(t, award);
  const line = lineWith(walk, ".set(&key, &black_box") - 2;
  await session.ask("setBreakpoints", { source: { path: walk }, breakpoints: [{ line }] });
  assert.deepEqual(await valuesAtStops(session, "before"), ["0"]);
});

test("hits count from the start of the call, in both directions", async (t) => {
  const session = await Session.launched(t, tally);
  await session.breakAt(walk, { at: "total += points", condition: "round == 4" });
  await session.begin();
  const [set] = await session.breakAt(walk, { at: "total += points", hitCondition: "% 3" });
  const roundAfter = async (command) => {
    assert.deepEqual((await session.go(command)).hitBreakpointIds, [set.id]);
    return session.value("round");
  };
  assert.equal(await roundAfter("continue"), "5");
  assert.equal(await roundAfter("reverseContinue"), "2");
  assert.equal(await roundAfter("continue"), "5");
  await session.breakAt(walk);
  assert.equal((await session.go("reverseContinue")).reason, "entry");
});

test("a logpoint prints once, and does not stop", async (t) => {
  const session = await Session.launched(t, tally);
  const logMessage = "round {round} adds {points}";
  await session.breakAt(
    walk,
    { at: "total += points", logMessage, condition: "round > 7" },
    "black_box(total)",
  );
  await session.begin();
  await session.go("stepBack");
  assert.equal(session.output, "round 8 adds 64\nround 9 adds 81\n");
});

test("a condition that cannot be read is refused, and one that fails stops", async (t) => {
  const session = await Session.launched(t, tally);
  const set = await session.breakAt(
    walk,
    { at: "let mut total", condition: "count = 1" },
    { at: "let points = square", hitCondition: "often" },
    { at: "total += points", condition: "totl > 5" },
  );
  assert.deepEqual(
    set.map((it) => it.verified),
    [false, false, true],
  );
  assert.match(set[0].message, /compare with ==/);
  assert.deepEqual((await session.begin()).hitBreakpointIds, [set[2].id]);
  assert.match(session.output, /there is no variable `totl`/);
});

test("a line with no code moves to the next in its function, or is not verified", async (t) => {
  const session = await Session.launched(t, tally);
  const [comment, outside] = await session.breakAt(walk, "The running sum", "#![no_std]");
  assert.deepEqual([comment.verified, comment.line], [true, lineWith(walk, "total += points")]);
  assert.deepEqual([outside.verified, outside.message], [false, "this line has no code"]);
  const [other] = await session.breakAt(sourceOf("back"), "base * factor");
  assert.match(other.message, /no contract of this call has code from this file/);
  await session.begin();
  assert.equal(await session.here(), "[walk] Walk::tally: total += points;");
});

test("a file is known through a link", async (t) => {
  const link = join(scratchFolder(t), "src");
  symlinkSync(join(walk, ".."), link);
  const session = await Session.launched(t, tally);
  const [set] = await session.breakAt(join(link, "lib.rs"), "total += points");
  assert.ok(set.verified);
});

test("breakpoints that are set before the launch are verified by an event", async (t) => {
  const session = Session.of(t);
  await Promise.all([session.waitForEvent("initialized"), session.initializeRequest()]);
  const [early] = await session.breakAt(walk, "black_box(total)");
  assert.ok(!early.verified);
  await session.configurationDoneRequest();
  const [changed, stop] = await Promise.all([
    session.waitForEvent("breakpoint"),
    session.nextStop(),
    session.launchRequest({ args: tally }),
  ]);
  assert.deepEqual(
    [changed.body.breakpoint.id, changed.body.breakpoint.verified],
    [early.id, true],
  );
  assert.deepEqual(stop.hitBreakpointIds, [early.id]);
});

test("a function's breakpoint stops with its arguments in place", async (t) => {
  const session = await Session.launched(t, tally);
  const set = await session.breakIn({ name: "square", condition: "number >= 8" }, "quare");
  assert.deepEqual(
    set.map((it) => it.verified),
    [true, false],
  );
  assert.deepEqual(await valuesAtStops(session, "number"), ["8", "9"]);
});

test("a function's breakpoint may name its contract", async (t) => {
  const modules = [contract("walk"), renamed(t, contract("walk"), "other")];
  const session = await Session.launched(
    t,
    callOf(modules, "award_twice --other other --points 2"),
  );
  await session.breakIn("[walk] Walk::award", { name: "other.award", hitCondition: "2" });
  assert.deepEqual(await valuesAtStops(session, "points"), ["1"]);
});

test("a storage entry can be watched, and shows its new value", async (t) => {
  const before = ["--before", "award --to alice --points 1"];
  const session = await Session.atEntry(t, [...before, ...award]);
  const name = "persistent Score(alice)";
  const { variablesReference } = await session.findScope("Storage");
  const { dataId } = await session.ask("dataBreakpointInfo", { variablesReference, name });
  await session.ask("setDataBreakpoints", { breakpoints: [{ dataId }] });
  const stop = await session.go("continue");
  assert.deepEqual([stop.reason, stop.text], ["data breakpoint", `[walk] ${name}: 8`]);
  assert.match(await session.here(), /\.set\(&key/);
  assert.equal((await session.scope("Storage"))[name], "8");
  await session.go("stepBack");
  assert.equal((await session.scope("Storage"))[name], "1");

  const locals = (await session.findScope("Locals")).variablesReference;
  const local = await session.ask("dataBreakpointInfo", { variablesReference: locals, name: "to" });
  assert.equal(local.dataId, null);
});

test("filters stop at writes and at events", async (t) => {
  const rounds = "[walk] instance Rounds: 1";
  const score = "[walk] persistent Score(alice): 7";
  for (const [filterId, condition, texts, args = award] of [
    ["write", "", [rounds, score]],
    ["write", "Key::Score", [score]],
    ["write", "[walk] persistent Score( alice )", [score]],
    ["write", "Score(bob)", []],
    [
      "write",
      "Score",
      ["[walk] persistent Score(bob): removed"],
      callOf(contract("walk"), "forget --who bob"),
    ],
    ["event", "awarded", ["[walk] (awarded, alice) {points: 7}"]],
    ["event", "transfer", []],
  ]) {
    const session = await Session.launched(t, args);
    const filterOptions = [{ filterId, condition }];
    await session.ask("setExceptionBreakpoints", { filters: [], filterOptions });
    const seen = [];
    for (let stop = await session.begin(); stop.reason; stop = await session.go("continue")) {
      seen.push(stop.text);
    }
    assert.deepEqual(seen, texts);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { callOf, contract, profileOf, renamed, sourceOf } from "./inputs.js";
import { Session } from "./session.js";

const threadId = 1;
const walk = contract("walk");

test("a panic stops with its label and message, and the user can walk back from it", async (t) => {
  const session = await Session.launched(t, callOf(walk, "award --to alice --points 150"));
  const stop = await session.begin();
  assert.deepEqual(
    [stop.reason, stop.text],
    ["exception", "[PANIC: Assert] 150 points are too many"],
  );
  const info = await session.ask("exceptionInfo", { threadId });
  assert.deepEqual(
    [info.exceptionId, info.description, info.breakMode],
    ["[PANIC: Assert]", "150 points are too many", "unhandled"],
  );
  assert.match(await session.here(), /assert!\(points < 100/);
  assert.equal((await session.scope("Storage"))["persistent Score(alice)"], "150");
  assert.match((await session.walk("stepBack"))[0], /Awarded \{ to, points \}/);
  await assert.rejects(session.ask("exceptionInfo", { threadId }), /not stopped at a failure/);
  assert.equal((await session.go("continue")).reason, "exception");
  assert.deepEqual(await session.go("continue"), { exitCode: 1 });
});

test("each kind of failure stops on its profile's line, with its label", async (t) => {
  const pair = [contract("front"), contract("back")];
  for (const args of [
    callOf(contract("breaks"), "swap --amount 4 --least -1 --deadline 0"),
    callOf(contract("breaks"), "mul_div --a 1 --b 2 --c 0"),
    callOf(contract("breaks"), "book --who alice --seats 1", "--no-auth", "alice"),
    callOf(pair, "quote --back back"),
    callOf(pair, "enter --back back --listed true"),
    callOf(pair, "wrong_count --back back"),
    callOf(walk, "tally --count 2000", "--max-instructions", "450000"),
    callOf(walk, "award --to alice --points 1", "--max-instructions", "880000"),
  ]) {
    const { outcome, backtrace } = profileOf(t, args);
    const session = await Session.launched(t, args);
    assert.equal((await session.begin()).description, outcome.label);
    const culprit = backtrace[outcome.culprit];
    const [frame] = await session.frames();
    assert.deepEqual(
      [frame.source.path, frame.line],
      [sourceOf(culprit.contract), culprit.line],
      outcome.label,
    );
    assert.deepEqual(await session.go("continue"), { exitCode: 1 });
  }
});

test("a returned error stops in the function that made it, and only once", async (t) => {
  const args = callOf(contract("breaks"), "swap --amount 4 --least -1 --deadline 0");
  const session = await Session.launched(t, args);
  await session.begin();
  assert.deepEqual(await session.stack(), [
    "[breaks] nonnegative: return Err(Error::Negative);",
    "[breaks] Breaks::swap: nonnegative(least)?;",
  ]);
  assert.equal(await session.value("amount"), "-1");
  await session.breakAt(sourceOf("breaks"), "return Err(Error::Negative)");
  await session.go("stepBack");
  assert.equal((await session.go("continue")).reason, "breakpoint");
  assert.equal((await session.go("continue")).reason, "exception");
  const reasons = new Set();
  for (let stop = await session.go("next"); stop.reason; stop = await session.go("next")) {
    reasons.add(stop.reason);
  }
  assert.deepEqual([...reasons], ["step"]);
});

test("where the budget ends, the cost is the whole and the twin has not run too far", async (t) => {
  for (const [words, limit, counter] of [
    ["spin", "2000000", "turns"],
    ["tally --count 2000", "450000", "total"],
  ]) {
    const args = callOf(walk, words, "--max-instructions", limit);
    const { totals, outcome } = profileOf(t, args);
    const rounds = outcome.runaway.iterations;
    const session = await Session.launched(t, args);
    await session.begin();
    assert.equal(await session.cost(), totals.cpu);
    assert.match((await session.ask("exceptionInfo", { threadId })).description, /earlier moment/);
    const frame = (await session.frames()).length - 1;
    const reached = Number(await session.value(counter, frame));
    assert.ok(reached > 0 && reached <= (counter === "turns" ? rounds : rounds ** 3 / 3), words);
  }
});

test("a caught failure stops only when asked for, and its changes are then undone", async (t) => {
  const awardTwice = callOf(
    [walk, renamed(t, walk, "other")],
    "award_twice --other other --points 100",
  );
  assert.deepEqual(await (await Session.launched(t, awardTwice)).begin(), { exitCode: 0 });

  const session = await Session.launched(t, awardTwice);
  await session.ask("setExceptionBreakpoints", { filters: ["caught"] });
  await session.breakAt(sourceOf("walk"), "assert!(points < 100");
  await session.begin();
  assert.equal((await session.go("continue")).description, "[PANIC: Assert] (caught)");
  assert.equal((await session.stack()).length, 2);
  await session.go("continue");
  assert.equal(await session.value("before"), "0");
  assert.deepEqual(Object.values(await session.scope("Events")), [
    "other: (awarded, walk) {points: 100} (rolled back)",
    "other: (awarded, walk) {points: 1}",
  ]);
  await session.breakAt(sourceOf("walk"));
  assert.equal((await session.go("reverseContinue")).description, "[PANIC: Assert] (caught)");
});

test("with no filter, a failing call runs to its end", async (t) => {
  const session = await Session.launched(t, callOf(walk, "award --to alice --points 150"));
  await session.ask("setExceptionBreakpoints", { filters: [] });
  assert.deepEqual(await session.begin(), { exitCode: 1 });
  assert.match(session.output, /150 points are too many/);
});

test("a call that fails before any line still stops", async (t) => {
  const session = await Session.launched(t, callOf(walk, "spin", "--max-instructions", "1000"));
  assert.equal((await session.begin()).description, "[TRAP: BudgetExhausted]");
  assert.deepEqual(await session.stack(), ["walk.spin"]);
  assert.equal((await session.go("stepBack")).reason, "exception");
  assert.deepEqual(await session.go("next"), { exitCode: 1 });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { callOf, contract, sourceOf } from "./inputs.js";
import { Session } from "./session.js";

const tally = (count, ...flags) => callOf(contract("walk"), `tally --count ${count}`, ...flags);
const both = callOf([contract("front"), contract("back")], "both --first back --second back");
const lines = (places) => places.map((place) => place.slice(place.indexOf(": ") + 2));

test("stepping over goes through a loop a line at a time", async (t) => {
  const session = await Session.atEntry(t, tally(2));
  assert.equal(await session.here(), "[walk] Walk::tally: let mut total = 0;");
  const iteration = ["let points = square(round);", "total += points;", "for round in 0..count {"];
  assert.deepEqual(lines(await session.walk(...Array(9).fill("next"))), [
    "for round in 0..count {",
    ...iteration,
    ...iteration,
    "black_box(total)",
    "}",
  ]);
  assert.deepEqual(await session.go("next"), { exitCode: 0 });
});

test("stepping in skips core, and stepping out ends on the line of the call", async (t) => {
  const session = await Session.atEntry(t, tally(2));
  assert.deepEqual(await session.walk("stepIn", "stepIn", "stepIn", "stepIn"), [
    "[walk] Walk::tally: for round in 0..count {",
    "[walk] Walk::tally: let points = square(round);",
    "[walk] square: let product = number * number;",
    "[walk] square: black_box(product)",
  ]);
  assert.equal((await session.stack()).length, 2);
  assert.deepEqual(await session.walk("stepOut", "next"), [
    "[walk] Walk::tally: let points = square(round);",
    "[walk] Walk::tally: total += points;",
  ]);
});

test("with --all-frames, stepping in enters the SDK", async (t) => {
  const args = callOf(contract("walk"), "award --to alice --points 1", "--all-frames");
  const session = await Session.launched(t, args);
  await session.breakAt(sourceOf("walk"), "to.require_auth()");
  await session.begin();
  await session.go("stepIn");
  assert.equal((await session.frames())[0].name, "[walk] Address::require_auth");
});

test("steps go into another contract and out of it", async (t) => {
  const session = await Session.atEntry(t, both);
  const first = "[front] Front::both: let one = BackClient::new(&env, &first).scale(&1, &2, &3);";
  await session.go("stepIn");
  assert.deepEqual(await session.stack(), ["[back] Back::scale: base * factor + offset", first]);
  assert.deepEqual(await session.scope("Locals"), { base: "1", factor: "2", offset: "3" });
  assert.deepEqual(await session.scope("Locals", 1), { first: "back", second: "back" });
  assert.deepEqual(await session.walk("stepOut"), [first]);
  await session.go("next");
  assert.equal(await session.value("one"), "5");
  assert.deepEqual(await session.walk("next"), ["[front] Front::both: }"]);
});

test("each step back undoes a step over, with its values and its cost", async (t) => {
  for (const args of [tally(3), both, callOf(contract("walk"), "award --to alice --points 1")]) {
    const session = await Session.atEntry(t, args);
    const state = async () => [
      await session.stack(),
      await session.scope("Locals"),
      await session.scope("Storage"),
      await session.scope("Events"),
      await session.cost(),
    ];
    const states = [];
    while (!(await session.here()).endsWith(": }")) {
      states.push(await state());
      await session.go("next");
    }
    assert.ok(states.length >= 2);
    for (const earlier of states.reverse()) {
      assert.equal((await session.go("stepBack")).reason, "step");
      assert.deepEqual(await state(), earlier);
    }
    assert.equal((await session.go("stepBack")).reason, "entry");
  }
});

test("a step back leaves a callee for its caller, in another contract too", async (t) => {
  const session = await Session.atEntry(t, both);
  const [second] = await session.walk("next");
  assert.deepEqual(await session.walk("stepIn", "stepBack"), [
    "[back] Back::scale: base * factor + offset",
    second,
  ]);
});

test("a step back crosses a call that is longer than the engine's trail", async (t) => {
  const session = await Session.launched(t, callOf(contract("walk"), "tally_twice --count 2000"));
  await session.breakAt(sourceOf("walk"), "let (first, second)");
  await session.begin();
  assert.deepEqual(lines(await session.walk("stepBack", "stepBack")), [
    "let second = Self::tally(count);",
    "let first = Self::tally(count);",
  ]);
});

test("the cost of the last step is the change in the cost so far", async (t) => {
  const session = await Session.atEntry(t, callOf(contract("walk"), "award --to alice --points 1"));
  const before = await session.cost();
  await session.go("next");
  const authorisation = (await session.cost()) - before;
  assert.ok(authorisation > 400_000, "it checks a signature");
  assert.equal(await session.cost("last_step_cpu"), authorisation);
  await session.go("stepBack");
  assert.equal(await session.cost("last_step_cpu"), -authorisation);
});

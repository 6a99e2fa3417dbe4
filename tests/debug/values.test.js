import assert from "node:assert/strict";
import { test } from "node:test";
import { callOf, contract, profileOf, shop, shopSource, sourceOf } from "./inputs.js";
import { Session } from "./session.js";

const order = '{"amount":"-5","owner":"alice","steps":[4,5,6]}';
const failing = callOf(contract("values"), `fail --order ${order} --index 3`);

async function atFailure(t) {
  const session = await Session.launched(t, failing);
  await session.begin();
  return session;
}

test("variables read as they do in a profile's backtrace", async (t) => {
  const session = await atFailure(t);
  const frames = profileOf(t, failing).backtrace.filter((frame) => frame.variables);
  assert.equal(frames.length, 2);
  for (const [index, { variables }] of frames.entries()) {
    const shown = await session.parts(await session.findScope("Locals", index));
    assert.deepEqual(
      shown.map(({ name, type, value }) => ({ name, type, value })),
      variables,
    );
  }
});

test("values open into their parts, each of which can be watched", async (t) => {
  const session = await atFailure(t);
  assert.deepEqual(await session.texts(await session.evaluated("order", 1)), {
    amount: "-5",
    owner: "alice",
    steps: "[4, 5, 6]",
  });
  const open = async (value) => {
    let count = 0;
    for (const part of await session.parts(value)) {
      assert.equal(await session.value(part.evaluateName, 1), part.value, part.evaluateName);
      count += 1 + (part.variablesReference === 0 ? 0 : await open(part));
    }
    return count;
  };
  assert.ok((await open(await session.findScope("Locals", 1))) > 25);
});

test("hovers and watches take names, fields, items and comparisons", async (t) => {
  const session = await atFailure(t);
  for (const [expression, value] of Object.entries({
    "order.steps[1] * 10": "50",
    "order.steps.len()": "3",
    "actions.1.x": "-3",
    "prices[xlm]": "18446744073709551615",
    "order.owner == alice && limit == Some(2)": "true",
    "sides[0] == Side::Sell": "false",
  })) {
    assert.equal(await session.value(expression, 1), value);
  }
  assert.equal(await session.value("name"), '"fees"');
  await assert.rejects(session.value("order"), /no variable `order`/);
  await assert.rejects(session.value("order.amout", 1), /did you mean 'amount'/);
});

test("a host's map and vectors are a tree, and small values keep their sign", async (t) => {
  const words = 'inspect --table {"a_Z9":["-1","36028797018963968"]} --small -7 --flag true';
  const session = await Session.atEntry(t, callOf(contract("walk"), words));
  assert.deepEqual(await session.scope("Locals"), {
    table: "{a_Z9: [-1, 36028797018963968]}",
    small: "-7",
    flag: "true",
  });
  assert.equal((await session.evaluated("table.a_Z9")).indexedVariables, 2);
});

test("the standard collections show their entries, a page at a time", async (t) => {
  const session = await Session.launched(t, callOf(shop, "show"));
  await session.breakAt(shopSource, "black_box((&queue");
  await session.begin();
  const { squares, ...others } = await session.scope("Locals");
  assert.match(squares, /^\{0: 0, 1: 1, 2: 4, .*…$/);
  assert.deepEqual(others, {
    sizes: "{'m', 's'}",
    prices: '{"tea": 2.5}',
    seen: "{7}",
    none: "{}",
    queue: "[-1, 2]",
    shared: "[Some((1, true))]",
    borrowed: "[Some((1, true))]",
    owner: "2vxsx-fae",
  });
  const all = await session.parts(await session.evaluated("squares"));
  assert.deepEqual(
    all.map(({ name, value }) => [Number(name), Number(value)]),
    Array.from({ length: 200 }, (_, n) => [n, n * n]),
  );
  const page = { filter: "indexed", start: 1, count: 5 };
  const items = await session.parts(await session.evaluated("queue"), page);
  assert.deepEqual(
    items.map(({ name, value }) => [name, value]),
    [["[1]", "2"]],
  );
  assert.equal(await session.value('prices["tea"] > 2.25'), "true");
});

test("storage, events and authorisations are those of that moment", async (t) => {
  const args = callOf(
    contract("walk"),
    "award --to alice --points 7",
    "--before",
    "award --to alice --points 1",
  );
  const session = await Session.atEntry(t, args);
  const scopes = async () => ({
    storage: await session.scope("Storage"),
    events: Object.values(await session.scope("Events")),
    asked: (await session.scope("Authorisations"))["[0]"],
  });
  const storage = { "instance Rounds": "1", "persistent Score(alice)": "1" };
  assert.deepEqual(await scopes(), { storage, events: [], asked: undefined });
  assert.equal(await session.value("authorisations.given.alice"), "walk.award(alice, 7)");
  await session.breakAt(sourceOf("walk"), "assert!(points < 100");
  await session.go("continue");
  assert.deepEqual(await scopes(), {
    storage: { ...storage, "persistent Score(alice)": "8" },
    events: ["walk: (awarded, alice) {points: 7}"],
    asked: "alice authorised walk.award",
  });
  assert.equal(await session.value("storage[Score(alice)] + 1"), "9");
});

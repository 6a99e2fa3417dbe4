import assert from "node:assert/strict";
import { test } from "node:test";
import { callOf, profileOf, shop } from "./inputs.js";
import { Session } from "./session.js";

const order = callOf(shop, "order");

test("stepping in follows a call into the next message, and out into the callback", async (t) => {
  const session = await Session.atEntry(t, order);
  await session.walk("next", "stepIn");
  assert.deepEqual(await session.stack(), [
    "[shop] take: let left = STOCK.get();",
    "[shop] order awaits the reply",
  ]);
  await session.go("stepOut");
  assert.deepEqual(await session.stack(), ["[shop] taken: ask(taken, more - 1);"]);
  assert.equal(await session.value("more"), "2");
  assert.equal(await session.value("message.kind"), "reply callback");
});

test("stepping over, and back, passes the callee's message", async (t) => {
  const session = await Session.atEntry(t, order);
  assert.deepEqual(await session.walk("next", "next", "stepBack"), [
    "[shop] order: }",
    "[shop] taken: ask(taken, more - 1);",
    "[shop] order: }",
  ]);
});

test("an `await` is one step, and what it does not keep is not shown", async (t) => {
  const session = await Session.launched(t, callOf(shop, "wait"));
  await session.breakIn("take_two");
  await session.begin();
  const [second] = await session.walk("next");
  assert.match(second, /take_two: let first = take_one/);
  assert.deepEqual(await session.scope("Locals"), { kept: "3", _dropped: "4" });
  assert.deepEqual(await session.walk("stepIn", "next", "next"), [
    "[shop] take_one: ask(poll_task, 0);",
    "[shop] take_one: Reply(false).await;",
    "[shop] take_one: black_box(1)",
  ]);
  await session.walk("stepOut", "next");
  assert.deepEqual(await session.scope("Locals"), {
    kept: "3",
    _dropped: "<no longer kept>",
    first: "1",
  });
  assert.deepEqual(await session.walk("next", "stepBack", "stepBack"), [
    "[shop] take_two: black_box(kept + first + second);",
    "[shop] take_two: let second = take_one().await;",
    second,
  ]);
});

test("a trap that a callback handles is a caught failure", async (t) => {
  const session = await Session.launched(t, order);
  await session.ask("setExceptionBreakpoints", { filters: ["caught"] });
  assert.match((await session.begin()).text, /sold out/);
  assert.equal(await session.here(), '[shop] take: ic0::trap(b"sold out");');
  assert.equal(await session.value("left"), "0");
  assert.deepEqual(await session.scope("Storage"), { "0x20..0x21": "0x02", "0x10..0x11": "0x01" });
  assert.deepEqual(Object.values(await session.scope("Events")), [
    "shop: 2 in stock",
    "shop: 1 in stock",
  ]);
  await session.go("next");
  assert.equal(await session.here(), "[shop] refused: let code = ic0::msg_reject_code();");
});

test("a trap, a reject, a missing reply and the limit each stop with the profile's label", async (t) => {
  for (const [args, line] of [
    [callOf(shop, "take", "--before", "take", "--before", "take"), /sold out/],
    [callOf(shop, "refuse"), /msg_reject/],
    [callOf(shop, "ignore"), /ignore: \}/],
    [callOf(shop, "spin", "--max-instructions", "100000"), /spin: (while|turns)/],
  ]) {
    const session = await Session.launched(t, args);
    assert.equal((await session.begin()).description, profileOf(t, args).outcome.label);
    assert.match(await session.here(), line);
    assert.equal((await session.scope("Cost")).as_of, "the last host call");
    assert.deepEqual(await session.go("continue"), { exitCode: 1 });
  }
});

test("a write to stable memory is found by its address", async (t) => {
  const session = await Session.launched(t, order);
  await session.ask("setDataBreakpoints", { breakpoints: [{ dataId: "0x8..0x18" }] });
  assert.equal((await session.begin()).text, "[shop] 0x10..0x11: 0x01");
  assert.equal(await session.value("left"), "1");
});

test("a twin that goes another way is not used, and the console says where", async (t) => {
  const args = callOf(shop, "count");
  const session = await Session.launched(t, args);
  assert.match(session.output, /parts from the shipped run at system call 2 of `shop.count`/);
  await session.begin();
  assert.equal((await session.scope("Cost")).as_of, "this instruction");
  const [spent] = /\d+/.exec(profileOf(t, args).replica.reject);
  assert.match((await session.ask("exceptionInfo", { threadId: 1 })).exceptionId, /Reject/);
  await session.go("continue");
  assert.ok(session.output.includes(spent));
});

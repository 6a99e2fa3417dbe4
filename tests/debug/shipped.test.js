// Modules with no twin, or with no symbols at all; and that a debugger changes no figure.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assembled,
  callOf,
  contract,
  profileOf,
  scratchFolder,
  shop,
  withoutTwin,
} from "./inputs.js";
import { Session } from "./session.js";

const award = "award --to alice --points 7";

/** It divides 84 by `divisor`. */
const divider = (t, divisor) =>
  assembled(
    t,
    "bare",
    `(module
      (import "ic0" "msg_reply" (func $reply))
      (func $divide (param i32 i32) (result i32) (local f64)
        (i32.div_s (local.get 0) (local.get 1)))
      (func (export "canister_update run")
        (drop (call $divide (i32.const 84) (i32.const ${divisor})))
        (call $reply)))`,
  );

test("without a twin the shipped module is stepped by line", async (t) => {
  const session = await Session.launched(t, callOf(withoutTwin(t, contract("walk")), award));
  assert.match(session.output, /No debug twin for walk/);
  await session.breakIn("award");
  await session.begin();
  const places = [await session.here(), ...(await session.walk("next", "next"))];
  assert.match(places[0], /require_auth/);
  assert.equal(new Set(places).size, 3);
  assert.deepEqual(await session.walk("stepBack"), [places[1]]);
  assert.match(Object.values(await session.scope("Locals")).join(), /\(Val: alice\)/);
  assert.equal((await session.scope("Cost")).as_of, "this instruction");
});

test("without a twin a failure has the line that its profile infers", async (t) => {
  const args = callOf(withoutTwin(t, contract("breaks")), "mul_div --a 1 --b 2 --c 0");
  const session = await Session.launched(t, args);
  assert.equal((await session.begin()).description, "[PANIC: DivisionByZero]");
  assert.equal(await session.here(), "[breaks] Breaks::mul_div: product / c");
});

test("the cost at each write and event is the same with a twin and without", async (t) => {
  const costs = async (module, words) => {
    const session = await Session.launched(t, callOf(module, words));
    await session.ask("setExceptionBreakpoints", { filters: ["write", "event"] });
    const seen = [];
    for (let stop = await session.begin(); stop.reason; stop = await session.go("continue")) {
      seen.push([stop.text, await session.cost(), await session.cost("memory")]);
    }
    return seen;
  };
  for (const [module, words] of [
    [contract("walk"), award],
    [shop, "order"],
  ]) {
    const withTwin = await costs(module, words);
    assert.ok(withTwin.length >= 3);
    assert.deepEqual(await costs(withoutTwin(t, module), words), withTwin);
  }
});

test("a call that was stepped through, both ways, has the profile of one that was not", async (t) => {
  for (const args of [callOf(contract("walk"), award), callOf(shop, "order")]) {
    const file = join(scratchFolder(t), "debugged.json");
    const session = await Session.atEntry(t, ["-o", file, ...args]);
    await session.walk("next", "stepIn", "stepIn", "stepBack");
    await session.scope("Locals");
    assert.deepEqual(await session.go("continue"), { exitCode: 0 });
    assert.deepEqual(JSON.parse(readFileSync(file, "utf8")), profileOf(t, args));
  }
});

test("without symbols a step is an instruction, with locals and the operand stack", async (t) => {
  const session = await Session.atEntry(t, callOf(divider(t, -2), "run"));
  const instruction = async () => {
    const [{ source, line }] = await session.frames();
    const { content } = await session.ask("source", { sourceReference: source.sourceReference });
    return content.split("\n")[line - 1].replace(/^\(;\w+;\)\s*/, "");
  };
  assert.equal(await instruction(), "i32.const 84");
  await session.walk("next", "next");
  assert.equal(await instruction(), "call 1  ;; func[1]");
  assert.deepEqual(await session.scope("Operand stack"), { stack0: "84", stack1: "4294967294" });
  await session.walk("stepIn", "stepIn");
  assert.deepEqual(await session.stack(), ["[bare] func[1]", "[bare] run"]);
  assert.deepEqual(await session.scope("Locals"), { local0: "84", local1: "-2", local2: "0" });
  assert.deepEqual(await session.scope("Operand stack"), { stack0: "84" });
  await session.go("stepOut");
  assert.equal(await instruction(), "drop");
  await session.go("stepBack");
  assert.equal(await instruction(), "call 1  ;; func[1]");
});

test("a trap shows its operands, and the disassembly around it takes a breakpoint", async (t) => {
  const session = await Session.launched(t, callOf(divider(t, 0), "run"));
  assert.match((await session.begin()).description, /DivisionByZero/);
  assert.deepEqual(await session.scope("Operand stack"), { stack0: "84", stack1: "0" });
  const memoryReference = (await session.frames())[0].instructionPointerReference;
  const range = { memoryReference, instructionOffset: -3, instructionCount: 14 };
  const { instructions } = await session.ask("disassemble", range);
  assert.deepEqual(
    instructions.slice(0, 5).map((each) => each.instruction),
    ["", "local.get 0", "local.get 1", "i32.div_s", "end"],
  );
  assert.equal(instructions[3].address, memoryReference);
  assert.equal(instructions.length, 14);
  assert.equal(instructions.at(-1).presentationHint, "invalid");

  const breakpoints = [{ instructionReference: instructions[1].address, condition: "local1 == 0" }];
  await session.ask("setInstructionBreakpoints", { breakpoints });
  assert.equal((await session.go("reverseContinue")).reason, "breakpoint");
  const [{ source, line }] = await session.frames();
  await session.ask("setBreakpoints", { source, breakpoints: [{ line: line + 1 }] });
  await session.go("continue");
  assert.equal((await session.frames())[0].instructionPointerReference, instructions[2].address);
});

test("a stop does not need the source to be there", async (t) => {
  const module = withoutTwin(t, contract("walk"));
  writeFileSync(
    module,
    readFileSync(module, "latin1").replaceAll("walk/src", "walk/gon"),
    "latin1",
  );
  const session = await Session.atEntry(t, callOf(module, award));
  const [{ source, line }] = await session.frames();
  assert.deepEqual([source.path, source.presentationHint], [undefined, "deemphasize"]);
  assert.ok(line > 0);
});

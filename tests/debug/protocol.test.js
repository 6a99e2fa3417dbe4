// Bad input, clients that leave, and calls that do not end.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  callOf,
  contract,
  inCheckout,
  scratchFolder,
  shop,
  shopSource,
  sourceOf,
} from "./inputs.js";
import { hasSchema, violation } from "./schema.js";
import { lineWith, Session } from "./session.js";

const threadId = 1;
const tally = callOf(contract("walk"), "tally --count 3");
const framed = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

test("the schema's check can fail", { skip: !hasSchema && "the schema is not there" }, () => {
  assert.match(violation({ seq: 1, type: "event", event: "stopped", body: {} }), /reason/);
});

test("a malformed message is reported, and the session goes on", async (t) => {
  const session = await Session.atEntry(t, tally);
  for (const [bytes, complaint] of [
    [framed("{not json"), /not valid JSON/],
    [framed("[1, 2]"), /not a request/],
    [framed('{"type": "request", "seq": "1", "command": "threads"}'), /positive `seq`/],
    [framed("[".repeat(100_000)), /nests more than/],
    ["Hello\r\n\r\n", /no Content-Length/],
    ["Content-Length: -4\r\n\r\n", /not a number/],
    ["Content-Length: 99999999999999999999999\r\n\r\n{}", /not a number/],
    ["x".repeat(20_000), /header is longer/],
  ]) {
    const [[event]] = await Promise.all([
      once(session, "output"),
      session.child.stdin.write(bytes),
    ]);
    assert.match(event.body.output, complaint);
    assert.equal((await session.ask("threads")).threads.length, 1);
  }
});

test("a request that is unknown, malformed or out of turn is refused", async (t) => {
  const session = await Session.launched(t, tally, { stopOnEntry: true });
  await assert.rejects(session.ask("stackTrace", { threadId }), /notStopped/);
  await assert.rejects(session.ask("next", { threadId }), /notStopped/);
  await session.begin();
  for (const [command, args, complaint] of [
    ["teleport", {}, /`teleport` is not supported/],
    ["attach", {}, /use a `launch` request/],
    ["launch", { args: tally }, /one launch/],
    ["variables", { variablesReference: "one" }, /malformed/],
    ["variables", { variablesReference: 99 }, /no value with the reference 99/],
    ["scopes", { frameId: -1 }, /no frame/],
    ["evaluate", { expression: "(".repeat(500) }, /over 200 words/],
    ["setBreakpoints", { breakpoints: [] }, /malformed/],
    ["setExceptionBreakpoints", { filters: ["some"] }, /no filter `some`/],
    ["source", { sourceReference: 5 }, /no source/],
    ["disassemble", { memoryReference: "0x5", instructionCount: 1 }, /no module/],
    ["threads", [1], /`arguments` as an object/],
  ]) {
    await assert.rejects(session.ask(command, args), complaint);
  }
  assert.equal((await session.go("next")).reason, "step");
});

test("a launch that cannot run says why", async (t) => {
  for (const [options, complaint] of [
    [{}, /`args` must be the command's words/],
    [{ args: "--wasm walk.wasm" }, /`args` must be the command's words/],
    [{ args: tally, cwd: "/no/such/folder" }, /`cwd` is '.no.such.folder'/],
    [{ args: ["--wasm", "missing.wasm", "--", "f"] }, /missing.wasm/],
    [{ args: ["--wsam", "walk.wasm"] }, /did you mean '--wasm'/],
    [{ args: callOf(contract("walk"), "taly") }, /did you mean 'tally'/],
    [{ args: callOf(shop, "tak") }, /did you mean 'take'/],
    [{ args: ["--before", "award --to bob --points 100", ...tally] }, /too many/],
    [{ args: ["inspect", shop] }, /runs no call/],
    [{ args: ["replay", "--tx", "-"] }, /standard input|empty/],
  ]) {
    const session = Session.of(t);
    await session.initializeRequest();
    await assert.rejects(session.launchRequest(options), complaint);
    await session.disconnectRequest();
  }
});

test("lines count from 0 for a client that says so", async (t) => {
  const session = Session.of(t);
  await session.initializeRequest({ adapterID: "test", linesStartAt1: false });
  await session.launchRequest({ args: tally });
  const line = lineWith(sourceOf("walk"), "black_box(total)") - 1;
  await session.ask("setBreakpoints", {
    source: { path: sourceOf("walk") },
    breakpoints: [{ line }],
  });
  await session.begin();
  assert.equal((await session.frames())[0].line, line);
  assert.equal(await session.value("total"), "5");
});

test("with `noDebug` nothing stops the call", async (t) => {
  const session = await Session.launched(t, tally, { noDebug: true });
  await session.breakIn("square");
  assert.deepEqual(await session.begin(), { exitCode: 0 });
  assert.match(session.output, /Result: 5/);
});

async function running(t, args, path, line) {
  const session = await Session.launched(t, args);
  await session.breakAt(path, line);
  await session.begin();
  await session.breakAt(path);
  return session;
}

const endless = (t, name) =>
  running(
    t,
    callOf(contract("walk"), name, "--max-instructions", "1000000000"),
    sourceOf("walk"),
    name === "spin" ? "let mut turns" : "0..u64::MAX",
  );
const endlessCanister = (t) => running(t, callOf(shop, "spin"), shopSource, "while black_box");

test("`pause` stops an endless loop, in a library too", async (t) => {
  for (const [session, line] of [
    [await endless(t, "spin"), /spin: (while|turns)/],
    [await endless(t, "wait"), /0..u64::MAX/],
    [await endlessCanister(t), /spin: (while|turns)/],
  ]) {
    const [stop] = await Promise.all([
      session.nextStop(),
      session.continueRequest({ threadId }),
      session.pauseRequest({ threadId }),
    ]);
    assert.equal(stop.reason, "pause");
    assert.match(await session.here(), line);
  }
});

test("a running call ends with `terminate`, `disconnect`, a closed pipe or a signal", async (t) => {
  for (const leave of [
    async (session) => {
      await Promise.all([once(session, "terminated"), session.terminateRequest()]);
      await session.disconnectRequest();
    },
    (session) => session.disconnectRequest(),
    (session) => session.child.stdin.end(),
    (session) => session.child.kill("SIGTERM"),
  ]) {
    const session = await endlessCanister(t);
    await session.continueRequest({ threadId });
    await leave(session);
    assert.deepEqual(await session.exit, [0, null]);
    assert.ok(!session.messages.some(({ event }) => event === "exited"));
  }
});

test("a client that leaves during a build takes the build with it", async (t) => {
  const folder = scratchFolder(t);
  const pidFile = join(folder, "pid");
  const script = `#!/bin/sh\nsleep 600 &\necho $! >'${pidFile}.new'\nmv '${pidFile}.new' '${pidFile}'\nwait\n`;
  writeFileSync(join(folder, "cargo"), script, { mode: 0o755 });
  const session = Session.of(t, { PATH: `${folder}:${process.env.PATH}` });
  await session.initializeRequest();
  const launch = session.launchRequest({ args: ["test", inCheckout("tests/suite/project")] });
  while (!existsSync(pidFile)) await sleep(10);
  session.child.stdin.end();
  await assert.rejects(launch);
  await session.exit;
  const status = join("/proc", readFileSync(pidFile, "utf8").trim(), "status");
  const isAlive = () => {
    try {
      return !/State:\s+Z/.test(readFileSync(status, "utf8"));
    } catch {
      return false;
    }
  };
  for (let turn = 0; turn < 500 && isAlive(); turn += 1) await sleep(10);
  assert.ok(!isAlive());
});

// Drives `soroban-cost-profiler debug` through the client library that VS Code's adapters test with.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { violation } from "./schema.js";

export const profiler = process.env.PROFILER;
const threadId = 1;

export class Session extends DebugClient {
  /** Every message from the server. */
  messages = [];

  constructor(environment = {}) {
    super("", "", "soroban-cost-profiler");
    this.child = spawn(profiler, ["debug"], {
      stdio: ["pipe", "pipe", "inherit"],
      env: { ...process.env, ...environment },
    });
    this.exit = once(this.child, "exit");
    this.connect(this.child.stdout, this.child.stdin);
  }

  /** A session that is closed, and checked, when the test ends. */
  static of(test, environment) {
    const session = new Session(environment);
    test.after(() => session.close());
    return session;
  }

  /** Launches. Breakpoints can then be set, and `begin` runs the call. */
  static async launched(test, args, options = {}) {
    const session = Session.of(test);
    await session.open(args, options);
    return session;
  }

  static async atEntry(test, args) {
    const session = await Session.launched(test, args, { stopOnEntry: true });
    assert.equal((await session.begin()).reason, "entry");
    return session;
  }

  dispatch(body) {
    this.messages.push(JSON.parse(body));
    super.dispatch(body);
  }

  async open(args, options = {}) {
    await this.initializeRequest();
    await Promise.all([once(this, "initialized"), this.launchRequest({ args, ...options })]);
  }

  async close() {
    this.child.stdin.end();
    assert.deepEqual(await this.exit, [0, null]);
    assert.deepEqual(this.messages.map(violation).filter(Boolean), []);
    this.messages.forEach((message, index) => assert.equal(message.seq, index + 1));
  }

  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  /** The body of the next `stopped` event, or of `exited`. */
  nextStop() {
    return new Promise((resolve) => {
      const take = (event) => {
        this.off("stopped", take).off("exited", take);
        resolve(event.body);
      };
      this.on("stopped", take).on("exited", take);
    });
  }

  /** Sends `next`, `stepBack` or the like, and gives the stop that it leads to. */
  async go(command) {
    return (await Promise.all([this.nextStop(), this.send(command, { threadId })]))[0];
  }

  begin() {
    return this.go("configurationDone");
  }

  async frames() {
    return (await this.ask("stackTrace", { threadId })).stackFrames;
  }

  /** "[walk] tally: let mut total = 0;" for each frame, innermost first. */
  async stack() {
    return (await this.frames()).map(({ name, source, line }) =>
      source?.path ? `${name}: ${linesOf(source.path)[line - 1].trim()}` : name,
    );
  }

  async here() {
    return (await this.stack())[0];
  }

  /** Where each of the commands leads. */
  async walk(...commands) {
    const places = [];
    for (const command of commands) {
      await this.go(command);
      places.push(await this.here());
    }
    return places;
  }

  async parts(value, range = {}) {
    const { variablesReference } = value;
    return (await this.ask("variables", { variablesReference, ...range })).variables;
  }

  /** The text of each part, by its name. */
  async texts(value) {
    return Object.fromEntries((await this.parts(value)).map((part) => [part.name, part.value]));
  }

  async findScope(name, frame = 0) {
    const frameId = (await this.frames())[frame].id;
    return (await this.ask("scopes", { frameId })).scopes.find((scope) => scope.name === name);
  }

  async scope(name, frame = 0) {
    return this.texts(await this.findScope(name, frame));
  }

  async evaluated(expression, frame = 0) {
    const frameId = (await this.frames())[frame].id;
    return this.ask("evaluate", { expression, frameId, context: "watch" });
  }

  async value(expression, frame = 0) {
    return (await this.evaluated(expression, frame)).result;
  }

  async cost(name = "cpu") {
    return Number((await this.value(`cost.${name}`)).replaceAll(",", ""));
  }

  /** Each is the text of a line, or `{at: text}` with the protocol's other keys. */
  async breakAt(path, ...wanted) {
    const breakpoints = wanted.map((each) => {
      const { at, ...rest } = typeof each === "string" ? { at: each } : each;
      return { line: lineWith(path, at), ...rest };
    });
    return (await this.ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints;
  }

  async breakIn(...names) {
    const breakpoints = names.map((name) => (typeof name === "string" ? { name } : name));
    return (await this.ask("setFunctionBreakpoints", { breakpoints })).breakpoints;
  }

  get output() {
    return this.messages.map(({ event, body }) => (event === "output" ? body.output : "")).join("");
  }
}

function linesOf(path) {
  return readFileSync(path, "utf8").split("\n");
}

/** The number of the only line that has the text. */
export function lineWith(path, text) {
  const found = linesOf(path).flatMap((line, index) => (line.includes(text) ? [index + 1] : []));
  assert.equal(found.length, 1, `one line of ${path} has "${text}"`);
  return found[0];
}

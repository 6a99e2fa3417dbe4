// Writes the reports that the tests open: fixed samples, and real ones of the examples.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";

const build = resolve(process.env.BUILD_FOLDER ?? "build");

/** @param {string} folder */
export function writeReports(folder) {
  /** @type {(program: string, status: number, words: string[]) => void} */
  const run = (program, status, words) => {
    const done = spawnSync(join(build, program), words, { cwd: folder, encoding: "utf8" });
    assert.equal(done.status, status, done.stderr ?? done.error);
  };
  /** @type {(status: number, ...words: string[]) => void} */
  const profiler = (status, ...words) => run("soroban-cost-profiler", status, words);
  const module = (/** @type {string} */ name) => join(build, "examples", `${name}.wasm`);
  const wasm = (/** @type {string} */ name) => ["--wasm", module(name)];

  run("tests/browser/write_samples", 0, ["."]);
  const mint = ["mint", "--to", "alice", "--amount", "5"];
  profiler(0, ...wasm("token"), "--save-case", "case", "-o", "token.html", "--", ...mint);
  profiler(0, "replay", "case", "--symbols", module("token"), "-o", "replay.html");
  profiler(1, ...wasm("failures"), "-o", "memory.html", "-o", "memory.svg", "--", "double_bytes");
  const forward = ["--fn", "forward", "-o", "canister.html", "--", "(counter, 101)"];
  profiler(1, ...wasm("canisters/relay"), "--extra-wasm", module("canisters/counter"), ...forward);
  copyFileSync(join(build, "tests/suite/suite.html"), join(folder, "project.html"));
}

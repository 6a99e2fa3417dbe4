// The modules that the tests step through, and their sources.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { profiler } from "./session.js";

export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const inBuild = (path) => join(dirname(profiler), path);

export const contract = (name) => inBuild(`tests/twin/contracts/${name}.wasm`);
export const sourceOf = (name) => inCheckout(`tests/twin/contracts/${name}/src/lib.rs`);
export const shop = inBuild("tests/debug/canister/shop.wasm");
export const shopSource = inCheckout("tests/debug/canister/src/lib.rs");

/** The command's words. `modules` are files, of which the first is called. */
export function callOf(modules, words, ...flags) {
  const [first, ...others] = [modules].flat();
  const extra = others.flatMap((other) => ["--extra-wasm", other]);
  return ["--wasm", first, ...extra, ...flags, "--", ...words.split(" ")];
}

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "costprof-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A copy that has no twin beside it. */
export function withoutTwin(test, module, name = basename(module)) {
  const copy = join(scratchFolder(test), name);
  copyFileSync(module, copy);
  return copy;
}

/** A copy with its twin, to be a second contract. */
export function renamed(test, module, name) {
  const copy = withoutTwin(test, module, `${name}.wasm`);
  copyFileSync(module.replace(/wasm$/, "twin"), copy.replace(/wasm$/, "twin"));
  return copy;
}

/** A module from its text, with no names. */
export function assembled(test, name, text) {
  const file = join(scratchFolder(test), name);
  writeFileSync(`${file}.wat`, text);
  spawnSync("wat2wasm", ["--enable-annotations", `${file}.wat`, "-o", `${file}.wasm`], {
    stdio: "inherit",
  });
  return `${file}.wasm`;
}

/** The saved profile of a plain run. */
export function profileOf(test, args) {
  const file = join(scratchFolder(test), "profile.json");
  spawnSync(profiler, ["-o", file, ...args]);
  return JSON.parse(readFileSync(file, "utf8"));
}

// How soon the debugger answers, beside the time of the whole profiling command.
//
//   PROFILER=COMMAND node debugger.js SCENARIO COMPUTE_MODULE

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { lineWith, profiler, Session } from "../tests/debug/session.js";

const [scenario, compute] = process.argv.slice(2);
const source = fileURLToPath(
  new URL("../examples/soroban/compute/src/compute.rs", import.meta.url),
);
const turns = 5;

async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A step is done when an editor could draw it. */
function step(session, command) {
  return millisecondsOf(async () => {
    if (!(await session.go(command)).reason) throw new Error(`${command} ended the call`);
    await session.scope("Locals");
  });
}

async function slowestOf(session, command, count) {
  let slowest = 0;
  while (count-- > 0) slowest = Math.max(slowest, await step(session, command));
  return slowest;
}

/** `measure` takes a session that has just stopped first, and gives a time for each row. */
async function rows(args, prepare, measure, ...titles) {
  const measured = [];
  for (let turn = 0; turn < turns; turn += 1) {
    const whole = await millisecondsOf(() => spawnSync(profiler, ["-o", "/dev/null", ...args]));
    let session;
    const first = await millisecondsOf(async () => {
      session = new Session();
      await prepare(session);
      await session.begin();
    });
    measured.push({ whole, times: [first, ...(await measure(session))] });
    await session.close();
  }
  titles.forEach(([title, goal], row) => {
    const ratio = ({ whole, times }) => times[row] / whole;
    const median = [...measured].sort((a, b) => ratio(a) - ratio(b))[Math.floor(turns / 2)];
    const figures = [median.times[row], median.whole].map(
      (it) => `${it.toFixed(2).padStart(11)} ms`,
    );
    const verdict = goal ? `  ${goal} ms ${median.times[row] <= goal ? "met" : "MISSED"}` : "";
    console.log(
      `  ${title.padEnd(50)}${figures.join("")}${ratio(median).toFixed(2).padStart(8)}${verdict}`,
    );
  });
}

const swap = ["--scenario", scenario];
await rows(
  swap,
  (session) => session.open(swap, { stopOnEntry: true }),
  async (session) => [
    await slowestOf(session, "stepIn", 60),
    await slowestOf(session, "stepBack", 15),
  ],
  ["the swap: from the start to the first stop", 1000],
  ["the slowest of 60 steps in", 50],
  ["the slowest of 15 steps back", 50],
);

// A round is 36 Wasm instructions, for which Soroban charges 148.
for (const [rounds, size] of [
  [675_000, "100 million of Soroban's instructions"],
  [2_800_000, "100 million Wasm instructions"],
]) {
  const call = [
    "--max-instructions",
    "500000000",
    "--wasm",
    compute,
    "--",
    "arithmetic",
    "--rounds",
    `${rounds}`,
  ];
  await rows(
    call,
    async (session) => {
      await session.open(call);
      const line = lineWith(source, "state = stir(state") + 2;
      await session.ask("setBreakpoints", { source: { path: source }, breakpoints: [{ line }] });
    },
    async (session) => [await slowestOf(session, "stepBack", 3)],
    [`${size}: to the end`],
    ["a step back there", 1000],
  );
}

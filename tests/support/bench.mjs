import { readFileSync } from "node:fs";
import { loadArguments, residentBytes } from "./network.mjs";
import { BIN, startProgram } from "./server.mjs";

const USER_HZ = 100;

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/** Gives `work` a scope for the programs that it starts, and ends them after it. */
export async function scoped(work) {
  await using cleanups = new AsyncDisposableStack();
  return await work({ after: (cleanup) => cleanups.defer(cleanup) });
}

export function cpuSeconds({ child }) {
  const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / USER_HZ;
}

/**
 * Runs ballworld-load on `server`. Its report gains `usage`: for each of `programs`, the CPU time
 * taken while it measured, and the memory held at the end.
 */
export async function measureLoad(scope, server, options, programs = [server]) {
  const load = startProgram(scope, `${BIN}/ballworld-load`, loadArguments(server.url, options));
  const marks = {};
  load.child.stderr.on("data", (text) => {
    const now = programs.map((each) => [cpuSeconds(each), residentBytes(each.child.pid)]);
    for (const stage of text.split("\n")) marks[stage] = now;
  });
  if ((await load.exited) !== 0) throw new Error(load.stdout + load.stderr);
  const usage = marks.finishing.map(([cpu, bytes], i) => ({
    cpuSeconds: cpu - marks.measuring[i][0],
    bytes,
  }));
  return { ...JSON.parse(load.stdout), usage };
}

export const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;
export const report = (what, figures) => console.log(what.padEnd(30), figures.join(", "));

export async function timings(count, job) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const start = performance.now();
    await job(index);
    times.push(performance.now() - start);
  }
  return times;
}

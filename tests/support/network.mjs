import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { BIN, runProgram } from "./server.mjs";

/** Reads /metrics, and gives a sum of the samples whose name after `ballworld_` starts so. */
export async function scrape(server) {
  const lines = (await server.api("metrics")).body.split("\n");
  return (name) =>
    lines
      .filter((line) => line.startsWith(`ballworld_${name}`))
      .reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

export const metric = async (server, name) => (await scrape(server))(name);

export function residentBytes(pid) {
  return 1024 * Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
}

/** `{a_b: 1}` as `--a-b 1`. */
export function loadArguments(url, options) {
  const flags = Object.entries(options).map(([name, value]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    return value === true ? flag : `${flag}=${value}`;
  });
  return [url, "--json", ...flags];
}

/** Runs ballworld-load to its end, and gives its report. */
export async function runLoad(server, options) {
  const run = await runProgram(join(BIN, "ballworld-load"), loadArguments(server.url, options));
  if (run.status !== 0) throw new Error(`ballworld-load failed: ${run.stdout}${run.stderr}`);
  return JSON.parse(run.stdout);
}

/** Sends bytes as they are, and gives all that comes back until the server closes. */
export async function rawExchange(server, bytes) {
  const socket = connect(server.port, "127.0.0.1");
  socket.write(bytes);
  return (await Array.fromAsync(socket.setEncoding("latin1"))).join("");
}

export async function freePort() {
  await using probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  return probe.address().port;
}

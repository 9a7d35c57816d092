import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGateway, startProgram, startServer, tempFolder, until } from "./server.mjs";

/** Starts a real nats-server. `config` is the text of its configuration file. */
export async function startNats(t, { config = "", port = -1 } = {}) {
  const file = join(tempFolder(t), "nats.conf");
  writeFileSync(file, config);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const args = ["-c", file, "-a", "127.0.0.1", "-p", String(port)];
  const nats = startProgram(t, "nats-server", args, { env });
  await until(() => {
    if (!nats.running()) throw new Error(`nats-server ended: ${nats.stderr}`);
    return nats.stderr.includes("Server is ready");
  }, "nats-server");
  nats.port = Number(nats.stderr.match(/client connections on \S+:(\d+)/)[1]);
  nats.url = `nats://127.0.0.1:${nats.port}`;
  nats.restart = () => startNats(t, { config, port: nats.port });
  return nats;
}

export function startAuthority(t, nats, { args = [], ...options } = {}) {
  return startServer(t, { scene: "plinko", ...options, args: ["--nats", nats.url, ...args] });
}

/** Starts an edge, which may have no feed yet. */
export async function startEdge(t, nats, { args = [], listen = "127.0.0.1:0" } = {}) {
  const edge = await startGateway(t, ["edge", "--nats", nats.url, "--listen", listen, ...args]);
  edge.healthy = async () => (await edge.api("healthz")).status === 200;
  edge.restart = () => startEdge(t, nats, { args, listen: `127.0.0.1:${edge.port}` });
  return edge;
}

export async function startLiveEdge(t, nats, options) {
  const edge = await startEdge(t, nats, options);
  await until(edge.healthy, "the edge's feed");
  return edge;
}

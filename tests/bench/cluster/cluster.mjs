// What edges cost and save, measured on real processes: the authority, nats-server and edges.
import { measureLoad, percentile, scoped } from "../../support/bench.mjs";
import { startAuthority, startLiveEdge, startNats } from "../../support/cluster.mjs";
import { startServer } from "../../support/server.mjs";
import { join } from "../../support/socket.mjs";

const [VIEWERS = 2_000, SECONDS = 6] = process.argv.slice(2).map(Number);
const ROUNDS = 3;
const PLAY = { players: 20, drops: 30, spawns: 20, seconds: SECONDS };

const row = (title, ...cells) =>
  console.log(title.padEnd(26) + cells.map((cell) => String(cell).padStart(11)).join(""));

async function startCluster(t) {
  const nats = await startNats(t);
  const authority = await startAuthority(t, nats, { scene: "arcade" });
  return { authority, nats, edge: await startLiveEdge(t, nats) };
}

/** Prints a row for each audience, and gives the CPU time of one more delivered snapshot. */
async function costOfViewers(place, start, audiences) {
  const runs = [];
  for (const viewers of audiences) {
    await scoped(async (t) => {
      const programs = await start(t);
      const report = await measureLoad(t, programs.at(-1), { ...PLAY, viewers }, programs);
      const cores = report.usage.map(({ cpuSeconds }) => cpuSeconds / report.seconds);
      const shares = [0, 1, 2].map((i) =>
        i < cores.length ? `${(100 * cores[i]).toFixed(1)}%` : "-",
      );
      row(`${report.joined} on ${place}`, ...shares, report.visible_ms.p99.toFixed(1));
      runs.push({ cores: cores.at(-1), rate: report.snapshots / report.seconds });
    });
  }
  const [few, many] = [runs[0], runs.at(-1)];
  return (1e6 * (many.cores - few.cores)) / (many.rate - few.rate);
}

/** When each snapshot arrives, by the bytes of its tick. */
async function arrivals(t, server) {
  const socket = await join(t, server, { snapshots: "binary", events: "none" });
  const times = new Map();
  socket.ws.removeAllListeners("message").on("message", (data, isBinary) => {
    const now = performance.now();
    if (!isBinary) return;
    const end = data.findIndex((byte, i) => i > 0 && byte < 0x80);
    times.set(data.toString("hex", 1, end + 1), now);
  });
  return times;
}

/** One client watches both servers and asks both the same thing, while players are on the edge. */
async function addedDelay(t) {
  const { authority, edge } = await startCluster(t);
  const [near, far] = await Promise.all([arrivals(t, authority), arrivals(t, edge)]);
  await measureLoad(t, edge, { ...PLAY, viewers: 0, seconds: 2 * SECONDS });
  const later = [...far]
    .filter(([tick]) => near.has(tick))
    .map(([tick, at]) => at - near.get(tick));

  const trips = [[], []];
  for (let i = 0; i < 2_000; i++) {
    const start = performance.now();
    await [authority, edge][i % 2].api("api/state");
    trips[i % 2].push(performance.now() - start);
  }
  const cells = (figure) => [0.5, 0.99].map((share) => figure(share).toFixed(2));
  console.log();
  row("ms that an edge adds to", "p50", "p99");
  row("a snapshot", ...cells((share) => percentile(later, share)));
  row(
    "a round trip",
    ...cells((share) => percentile(trips[1], share) - percentile(trips[0], share)),
  );
}

console.log("arcade at 30 Hz, with 30 drops and 20 spawns a second; CPU as a share of one core");
row("connections", "authority", "NATS", "edge", "p99 ms");
// One run differs from the next by more than the two differ, so they take turns.
const costs = { authority: [], edge: [] };
for (let round = 0; round < ROUNDS; round++) {
  const audiences = round === 0 ? [0, Math.ceil(VIEWERS / 2), VIEWERS] : [0, VIEWERS];
  const alone = async (t) => [await startServer(t)];
  const cluster = async (t) => Object.values(await startCluster(t));
  costs.authority.push(await costOfViewers("the authority", alone, audiences));
  costs.edge.push(await costOfViewers("an edge", cluster, audiences));
}
console.log();
row("µs for a further snapshot", "least", "median", "most");
for (const [place, runs] of Object.entries(costs)) {
  row(place, ...[0, 0.5, 1].map((share) => percentile(runs, share).toFixed(2)));
}
await scoped(addedDelay);

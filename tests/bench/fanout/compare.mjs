import { once } from "node:events";
import WebSocket from "ws";
import { measureLoad, scoped } from "../../support/bench.mjs";
import { residentBytes, scrape } from "../../support/network.mjs";
import { atEnd, BIN, startProgram, startServer, until } from "../../support/server.mjs";

const [VIEWERS = 5000, SECONDS = 6] = process.argv.slice(2).map(Number);
const PLAYERS = Math.min(100, VIEWERS);
const PLAY = { players: PLAYERS, drops: 30, spawns: 200, seconds: SECONDS };

/** Runs the swarm, and adds the server's CPU time and memory while it measured. */
async function measure(scope, server, options) {
  const idleBytes = residentBytes(server.child.pid);
  const report = await measureLoad(scope, server, options);
  const [{ cpuSeconds, bytes }] = report.usage;
  return {
    ...report,
    microseconds: (1e6 * cpuSeconds) / report.snapshots,
    kilobytes: (bytes - idleBytes) / 1000 / report.connections,
  };
}

function measureOurs(options, scene = "arcade", prepare = () => {}) {
  return scoped(async (scope) => {
    const server = await startServer(scope, { scene });
    await prepare(scope, server);
    const report = await measure(scope, server, options);
    const metric = await scrape(server);
    const prompt = metric('tick_lateness_seconds_bucket{le="0.016');
    const late = metric("tick_lateness_seconds_count") - prompt;
    return { ...report, late, skipped: metric("skipped_ticks_total") };
  });
}

function measurePeer(file, args) {
  return scoped(async (scope) => {
    const peer = startProgram(scope, file, args);
    const [url] = await until(() => peer.stdout.match(/http\S+/));
    const options = { viewers: VIEWERS, players: 0, checkers: 0, seconds: SECONDS };
    return measure(scope, { ...peer, url }, options);
  });
}

async function addJsonBot(scope, server) {
  const bot = new WebSocket(server.socketUrl, { skipUTF8Validation: true });
  atEnd(scope, () => bot.terminate());
  await once(bot, "open");
  bot.send(JSON.stringify({ type: "hello", protocol: 1, snapshots: "json" }));
}

function printTable(title, columns, reports) {
  const row = (name, cells) => name.padEnd(30) + cells.map((cell) => cell.padStart(14)).join("");
  console.log(`\n${row(title, Object.keys(columns))}`);
  for (const [name, report] of Object.entries(reports)) {
    const cells = Object.values(columns).map((column) => String(column(report) ?? ""));
    console.log(row(name, cells));
  }
}

const ours = await measureOurs({ ...PLAY, viewers: VIEWERS - PLAYERS });
// The peers send our mean write, so our totals, acks and events count against us.
const bytes = String(Math.round(ours.bytes / ours.snapshots));
const bare = await measurePeer(`${BIN}/bench_bare_send`, [bytes]);
const ws = await measurePeer(process.execPath, [`${import.meta.dirname}/ws_server.mjs`, bytes]);

const rate = (report) => (report.snapshots / report.seconds / report.connections).toFixed(1);
printTable(
  `${VIEWERS} viewers, ${bytes} B each`,
  {
    "CPU µs each": (report) => report.microseconds.toFixed(2),
    "× send()": (report) => (report.microseconds / bare.microseconds).toFixed(2),
    Hz: rate,
    "KB a viewer": (report) => report.kilobytes.toFixed(1),
    "skipped ticks": (report) => report.skipped,
  },
  { "send() loop": bare, "Node ws": ws, "ballworld, whole server": ours },
);

const brief = { players: 10, drops: 5, warmup: 0, seconds: 2 };
const watchers = { viewers: 5, players: 0, checkers: 0, seconds: 3 };
const p99 = (timings) => (timings.count > 0 ? timings.p99.toFixed(1) : "");
printTable(
  "p99, in ms",
  {
    join: (report) => p99(report.join_ms),
    ack: (report) => p99(report.ack_ms),
    visible: (report) => p99(report.visible_ms),
    "snapshot gap": (report) => p99(report.snapshot_gap_ms),
    "late/skipped": (report) => `${report.late}/${report.skipped} ticks`,
  },
  {
    [`${VIEWERS} viewers`]: ours,
    "1000 viewers": await measureOurs({ ...PLAY, viewers: 1000 - PLAYERS }),
    "2000 join at once": await measureOurs({ ...brief, viewers: 1990, join_rate: 0 }),
    "2000 reconnect each second": await measureOurs({ ...brief, viewers: 1990, churn: 2000 }),
    storm: await measureOurs(watchers, "storm"),
    "storm, with a JSON bot": await measureOurs(watchers, "storm", addJsonBot),
  },
);

// What durability costs, measured on the real program through its sockets and HTTP.
import assert from "node:assert/strict";
import { closeSync, fdatasyncSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join as joinPath } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as delay } from "node:timers/promises";
import { cpuSeconds, ms, percentile, report, scoped, timings } from "../../support/bench.mjs";
import { HOST_TOKEN, startServer, tempFolder, until } from "../../support/server.mjs";
import { join } from "../../support/socket.mjs";

const [SECONDS = 10, RESULTS = 5_000_000] = process.argv.slice(2).map(Number);
const DROPS_PER_PLAYER_SECOND = 10;

async function bareSync(t) {
  const file = openSync(joinPath(tempFolder(t), "sync"), "w");
  const times = await timings(200, () => {
    writeSync(file, Buffer.alloc(4096));
    fdatasyncSync(file);
  });
  closeSync(file);
  report("this disk: write and sync", [
    `p50 ${ms(percentile(times, 0.5))}`,
    `p99 ${ms(percentile(times, 0.99))}`,
  ]);
}

/** Each drop is a command of its own, with an id, sent on schedule whatever has been answered. */
async function steadyDrops(t, rate) {
  const scene = joinPath(tempFolder(t), "scene.json");
  const zone = { name: "lesson", rule: "galton", width: 600, height: 600, max_balls: 100_000 };
  writeFileSync(scene, JSON.stringify({ zones: [zone] }));
  const server = await startServer(t, { scene });
  const players = await Promise.all(
    Array.from({ length: rate / DROPS_PER_PLAYER_SECOND }, () =>
      join(t, server, { events: "none" }),
    ),
  );
  const sentAt = [];
  const waits = [];
  let refused = 0;
  for (const { ws } of players) {
    ws.removeAllListeners("message").on("message", (data) => {
      const { type, id } = JSON.parse(data);
      if (type === "ack") waits.push(performance.now() - sentAt[id]);
      if (type === "error") refused++;
    });
  }

  const total = rate * SECONDS;
  const cpuBefore = cpuSeconds(server);
  const start = performance.now();
  while (sentAt.length < total) {
    const due = Math.min(total, ((performance.now() - start) / 1000) * rate);
    for (let id = sentAt.length; id < due; id++) {
      sentAt.push(performance.now());
      players[id % players.length].send(`{"type":"drop","id":"${id}"}`);
    }
    await delay(2);
  }
  await until(() => waits.length + refused === total);
  const seconds = (performance.now() - start) / 1000;
  const cpu = cpuSeconds(server) - cpuBefore;
  const { skipped_ticks } = (await server.api("api/stats", { token: HOST_TOKEN })).body;

  await server.stop("SIGKILL");
  const [again, restart] = await timedRestart(server);
  await again.host({ type: "clear" });
  assert.equal((await again.api("api/rounds")).body.rounds[0].results, waits.length);
  report(`${rate} drops a second`, [
    `${(waits.length / seconds).toFixed(0)} durable a second`,
    `${refused} refused`,
    `${skipped_ticks} ticks skipped`,
    `ack p50 ${ms(percentile(waits, 0.5))}`,
    `p99 ${ms(percentile(waits, 0.99))}`,
    `${((100 * cpu) / seconds).toFixed(0)}% of a core`,
    `restart ${ms(restart)}`,
  ]);
}

/** From starting the program to its first answer. The harness looks for it every 20 ms. */
async function timedRestart(server) {
  const start = performance.now();
  const again = await server.restart();
  await again.api("api/state");
  return [again, performance.now() - start];
}

/** The kills fall at different distances from the last checkpoint. */
async function crashInStorm(t) {
  let server = await startServer(t, { scene: "storm" });
  const times = [];
  for (const spawns of [5, 12, 19, 26]) {
    for (let spawn = 0; spawn < spawns; spawn++) {
      assert.equal((await server.host({ type: "spawn" })).type, "ack");
      await delay(80);
    }
    await server.stop("SIGKILL");
    const [again, time] = await timedRestart(server);
    server = again;
    times.push(time);
  }
  report("crash with 50,000 balls", [`back after ${ms(Math.max(...times))} at worst`]);
}

/** Adds results to a stopped server's database, and a player for every fifty. */
function fill(server, results) {
  using database = new DatabaseSync(joinPath(server.data, "ballworld.db"), { defensive: false });
  const players = Math.ceil(results / 50);
  const upTo = (last) =>
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${last})`;
  database.exec(`PRAGMA journal_mode = OFF;
    ${upTo(players)} INSERT INTO players
      SELECT i + 2, 'Player ' || i, 255, 0, NULL, 0, 0, 0, 0, 0 FROM n;
    INSERT INTO scores SELECT 1, id, id * 7919 % 5000, 50, 50 FROM players;
    ${upTo(results)} INSERT INTO results
      SELECT i, i, 1, 1800000000000 + i, 'plinko', i, i % ${players} + 3,
        'Player ' || (i % ${players} + 1), i % 7, '', 10, 10 FROM n;
    UPDATE world SET seq = ${results};
    UPDATE checkpoint SET seq = ${results};`);
}

async function storeOf(t, results) {
  let server = await startServer(t, { scene: "plinko" });
  await server.stop();
  fill(server, results);
  const starts = [];
  for (let start = 0; start < 5; start++) {
    await server.stop();
    const [again, time] = await timedRestart(server);
    server = again;
    starts.push(time);
  }
  const median = async (job) => ms(percentile(await timings(200, job), 0.5));
  const somewhere = (index) => Math.floor((index / 200) * (results - 100));
  report(`${results.toLocaleString("en")} results stored`, [
    `start ${ms(percentile(starts, 0.5))}`,
    `leaderboard ${await median(() => server.api("api/state"))}`,
    `page of 100 ${await median((index) => server.api(`api/results?limit=100&after=${somewhere(index)}`))}`,
  ]);
}

await scoped(bareSync);
for (const rate of [500, 5_000]) await scoped((t) => steadyDrops(t, rate));
await scoped(crashInStorm);
for (const results of [5_000, RESULTS]) await scoped((t) => storeOf(t, results));

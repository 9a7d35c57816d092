// Every way in, timed as a user would call it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { measureLoad, ms, percentile, report, scoped, timings } from "../../support/bench.mjs";
import { ballworld, HOST_TOKEN, startServer, tempFolder } from "../../support/server.mjs";
import { join, openSocket } from "../../support/socket.mjs";

const gas = (count) => {
  const side = Math.round(18.2 * Math.sqrt(count)); // a fifth covered
  const balls = { count, radius: [3, 6], speed: [100, 300] };
  return { name: "gas", rule: "solid", width: side, height: side, ...balls };
};

const tickets = (count) => Array.from({ length: count }, (_, i) => `Ticket ${i}`).join("\n");

function sceneFile(t, zones) {
  const file = joinPath(tempFolder(t), "scene.json");
  writeFileSync(file, JSON.stringify({ zones }));
  return file;
}

async function run(...args) {
  const { status, stderr } = await ballworld(args);
  assert.equal(status, 0, stderr);
}

/** The first call's time and the median, since some answers are cached. */
async function time(what, job, count = 5) {
  const times = await timings(count, job);
  const median = count > 1 ? [`median ${ms(percentile(times, 0.5))}`] : [];
  report(`  ${what}`, [ms(times[0]), ...median]);
}

async function subcommands(t) {
  console.log("without a server");
  await time("simulate arcade, 600 ticks", () => run("simulate", "arcade", "--ticks", "600"));
  const million = sceneFile(t, [gas(1_000_000)]);
  await time("simulate 1,000,000, 1 tick", () => run("simulate", million, "--ticks", "1"), 1);
  for (const scene of ["plinko", "galton"]) {
    await time(`odds ${scene}, 1,000,000`, () => run("odds", scene, "--drops", "1000000"), 1);
  }
}

/** Gives a function that sends a command as the host, and ends when it is acknowledged. */
async function hostSocket(t, server) {
  const { ws, send } = await openSocket(t, server);
  const exchange = (message, answer) =>
    new Promise((resolve, reject) => {
      ws.removeAllListeners("message").on("message", (data) => {
        const reply = JSON.parse(data);
        if (reply.type === answer) resolve(reply);
        if (reply.type === "error") reject(new Error(reply.message));
      });
      send(message);
    });
  const hello = { type: "hello", protocol: 1, snapshots: "none", events: "none" };
  await time("hello", () => exchange({ ...hello, host_token: HOST_TOKEN }, "welcome"), 1);
  let id = 0;
  return (command) => exchange({ ...command, id: String(++id) }, "ack");
}

/** Gives a function that times a command, and the longest that a viewer's picture stood still. */
async function watchedCommands(t, server, send) {
  const { ws } = await join(t, server, { snapshots: "binary", events: "none" });
  let shown = performance.now();
  let still = 0;
  ws.removeAllListeners("message").on("message", (_data, isBinary) => {
    if (!isBinary) return;
    still = Math.max(still, performance.now() - shown);
    shown = performance.now();
  });
  return async (command, what = command.type) => {
    await delay(300);
    still = 0;
    const [wait] = await timings(1, () => send(command));
    await delay(300);
    report(`  ${what}`, [ms(wait), `longest gap between snapshots ${ms(still)}`]);
  };
}

async function served(t, { balls, drops, names }) {
  console.log(`${balls} balls, ${drops} drops at once, ${names} names`);
  const board = { name: "board", rule: "solid", width: 300, height: 500, gravity: 1000, board: {} };
  const galton = { name: "galton", rule: "galton", width: 600, height: 600 };
  const tall = { ...board, name: "tall", height: 91_000, board: { rows: 3_000 } };
  const scene = { zones: [board, galton, tall, gas(balls)] };
  let server;
  await time(
    "serve",
    async () => (server = await startServer(t, { scene: sceneFile(t, scene.zones) })),
    1,
  );
  const send = await hostSocket(t, server);
  const command = (type, fields, count = 1) => time(type, () => send({ type, ...fields }), count);
  const watched = await watchedCommands(t, server, send);

  await watched({ type: "unlock" }, "unlock, for comparison");
  await command("drop", { zone: "galton", count: drops }, 5);
  await command("spawn", {}, 5);
  await watched({ type: "clear", zone: "galton" }, "clear galton");
  for (const [zone, most] of Object.entries({ board: 2_000, tall: 500 })) {
    await send({ type: "drop", zone, count: Math.min(drops, most) });
    await watched({ type: "clear", zone }, `clear ${zone}`);
  }
  for (const type of ["pause", "step", "resume", "lock", "unlock"]) await command(type);
  await watched({ type: "open_raffle", prizes: ["Mug"], names: tickets(names) });
  await watched({ type: "start_raffle", countdown: 1 });
  await command("end_raffle");

  const routes = ["", "healthz", "metrics", "api/state", "api/results", "api/results.csv"];
  routes.push("api/players", "api/rounds", "api/raffles", "api/raffles/1", "api/odds");
  for (const route of routes) {
    await time(`GET /${route}`, async () => {
      assert.equal((await server.api(route, { token: HOST_TOKEN })).status, 200);
    });
  }
  await time("POST /api/commands", () => server.host({ type: "drop" }));
  await watched({ type: "new_round" });
  await watched({ type: "set_scene", scene });
  await time("health", () => run("health", "--listen", `127.0.0.1:${server.port}`));
  await time("host-link", () => run("host-link", "--data", server.data));
  await time("backup", () => run("backup", joinPath(tempFolder(t), "copy"), "--data", server.data));
  await time("stop", () => server.stop(), 1);
}

async function endToEnd(t) {
  const server = await startServer(t, { scene: sceneFile(t, [gas(100_000)]) });
  const seconds = 10;
  const load = await measureLoad(t, server, {
    viewers: 19,
    players: 1,
    drops: 0,
    spawns: 10,
    seconds,
  });
  const stats = (await server.api("api/stats", { token: HOST_TOKEN })).body;
  report("100,000 balls, 20 viewers", [
    `tick ${ms(stats.tick_ms)}`,
    `${stats.skipped_ticks} skipped`,
    `${(load.snapshots / load.joined / load.seconds).toFixed(1)} snapshots a second`,
    `${((100 * load.usage[0].cpuSeconds) / seconds).toFixed(0)}% of a core`,
    `${(load.usage[0].bytes / 1e6).toFixed(0)} MB`,
  ]);
}

async function crashInRaffle(t) {
  const server = await startServer(t);
  await server.host({ type: "open_raffle", prizes: ["Mug"], names: tickets(10_000) });
  await server.host({ type: "start_raffle", countdown: 0 });
  await delay(15_000);
  assert.equal((await server.api("api/raffles")).body.raffles[0].phase, "falling");
  await server.stop("SIGKILL");
  await time("serve, 15 s into a raffle of 10,000", () => server.restart(), 1);
}

/** Another process sends 100,000 drops a second from this address, and one player taps. */
async function flood(t, players) {
  const server = await startServer(t, { scene: "galton" });
  const socket = await join(t, server);
  const tap = (id) =>
    new Promise((done) => {
      socket.ws.removeAllListeners("message").on("message", (data) => {
        if (JSON.parse(data).id === id) done();
      });
      socket.send({ type: "drop", id });
    });
  const options = { viewers: 0, players, drops: 100_000, seconds: 4, player_snapshots: "none" };
  let flooding = true;
  const load = measureLoad(t, server, options).finally(() => (flooding = false));
  const waits = [];
  while (flooding) {
    waits.push(...(await timings(1, () => tap(String(waits.length)))));
    await delay(50 + 17 * Math.random());
  }
  await load;
  report(`a flood by ${players} players`, [
    `another's reply p50 ${ms(percentile(waits, 0.5))}`,
    `p99 ${ms(percentile(waits, 0.99))}`,
  ]);
}

const PARTS = {
  subcommands: () => scoped(subcommands),
  small: () => scoped((t) => served(t, { balls: 20, drops: 1, names: 8 })),
  large: () => scoped((t) => served(t, { balls: 100_000, drops: 10_000, names: 10_000 })),
  serve: () => scoped(endToEnd),
  raffle: () => scoped(crashInRaffle),
  async flood() {
    for (const players of [100, 2_000]) await scoped((t) => flood(t, players));
  },
};
const chosen = process.argv.slice(2);
for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) await PARTS[part]();

// Every way in, timed as a user would call it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { measureLoad, ms, percentile, report, scoped, timings } from "../../support/bench.mjs";
import { ballworld, HOST_TOKEN, startServer, tempFolder } from "../../support/server.mjs";
import { openSocket } from "../../support/socket.mjs";

const gas = (count) => {
  const side = Math.round(18.2 * Math.sqrt(count)); // a fifth covered
  const balls = { count, radius: [3, 6], speed: [100, 300] };
  return { name: "gas", rule: "solid", width: side, height: side, ...balls };
};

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

async function served(t, { balls, drops, names }) {
  console.log(`${balls} balls, ${drops} drops at once, ${names} names`);
  const board = { name: "board", rule: "solid", width: 300, height: 500, gravity: 1000, board: {} };
  const galton = { name: "galton", rule: "galton", width: 600, height: 600 };
  const scene = { zones: [board, galton, gas(balls)] };
  let server;
  await time(
    "serve",
    async () => (server = await startServer(t, { scene: sceneFile(t, scene.zones) })),
    1,
  );
  const send = await hostSocket(t, server);
  const command = (type, fields, count = 1) => time(type, () => send({ type, ...fields }), count);

  await command("drop", { zone: "galton", count: drops }, 5);
  await command("spawn", {}, 5);
  await send({ type: "drop", count: Math.min(drops, 2_000) });
  for (const zone of ["board", "galton"]) {
    await time(`clear ${zone}`, () => send({ type: "clear", zone }), 1);
  }
  for (const type of ["pause", "step", "resume", "lock", "unlock"]) await command(type);
  const list = Array.from({ length: names }, (_, index) => `Ticket ${index}`).join("\n");
  await command("open_raffle", { prizes: ["Mug"], names: list });
  await command("start_raffle", { countdown: 0 });
  await command("end_raffle");

  const routes = ["", "healthz", "metrics", "api/state", "api/results", "api/results.csv"];
  routes.push("api/players", "api/rounds", "api/raffles", "api/raffles/1", "api/odds");
  for (const route of routes) {
    await time(`GET /${route}`, async () => {
      assert.equal((await server.api(route, { token: HOST_TOKEN })).status, 200);
    });
  }
  await time("POST /api/commands", () => server.host({ type: "drop" }));
  await command("new_round");
  await command("set_scene", { scene });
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

await scoped(subcommands);
await scoped((t) => served(t, { balls: 20, drops: 1, names: 8 }));
await scoped((t) => served(t, { balls: 100_000, drops: 10_000, names: 10_000 }));
await scoped(endToEnd);

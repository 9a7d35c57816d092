import assert from "node:assert/strict";
import { test } from "node:test";
import { allResults } from "../support/results.mjs";
import { runProgram, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

/** Every write past `bytes` then fails, as on a full disk, and no privilege is needed. */
async function limitFiles(server, bytes) {
  const limited = await runProgram("prlimit", [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
  assert.equal(limited.status, 0, limited.stderr);
}

async function fillDiskInMidFall(t) {
  const server = await startServer(t, { scene: "plinko" });
  const player = await join(t, server);
  const ack = await player.command({ type: "drop", id: "first", count: 100 });
  await limitFiles(server, 0);
  player.send({ type: "profile", id: "caught", name: "Table 4" });
  const status = await player.waitFor("status", ({ hold }) => hold);
  return { server, player, ack, status };
}

async function assertAllLand(server, player, { balls }) {
  const results = await until(async () => {
    const found = await allResults(server);
    return found.length >= balls.length && found;
  });
  assert.deepEqual(
    results.map(({ ball }) => ball).sort((a, b) => a - b),
    balls,
  );
  for (const seen of [...player.events]) {
    if (seen.seq <= results.length) assert.deepEqual(seen, results[seen.seq - 1]);
  }
}

test("a full disk holds the world, which goes on when there is room", async (t) => {
  const { server, player, ack, status } = await fillDiskInMidFall(t);
  assert.equal(status.hold.code, "storage");
  assert.match(status.hold.message, /disk/);

  const held = (await server.api("api/state")).body.tick;
  assert.equal((await player.command({ type: "drop" })).code, "unavailable");
  assert.equal((await server.api("api/commands", { body: { type: "drop" } })).status, 503);
  assert.deepEqual(await player.command({ type: "drop", id: "first", count: 100 }), ack);
  assert.equal((await server.api("healthz")).status, 503);
  const latecomer = await join(t, server);
  await latecomer.waitFor("status", ({ hold }) => hold);
  assert.equal((await server.api("api/state")).body.tick, held);

  await limitFiles(server, "unlimited");
  await until(() => player.latest("status").hold === null);
  await assertAllLand(server, player, ack);
  assert.equal((await player.command({ type: "drop" })).type, "ack");
  assert.equal(player.messages.filter(({ id }) => id === "caught").length, 1);
});

test("stopping on a full disk loses nothing that was acknowledged", async (t) => {
  const { server, player, ack } = await fillDiskInMidFall(t);
  assert.equal(await server.stop(), 0);
  await assertAllLand(await server.restart(), player, ack);
});

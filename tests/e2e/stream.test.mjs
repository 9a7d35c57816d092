import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SnapshotDecoder } from "../../clients/js/dist/index.js";
import { metric, runLoad } from "../support/network.mjs";
import { startProxy } from "../support/proxy.mjs";
import { startServer, until } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

/** Decodes a socket's snapshots as they come, which throws on a delta without its base. */
function watch(socket) {
  const decoder = new SnapshotDecoder();
  const snapshots = [];
  return () => {
    for (const bytes of socket.binary.splice(0)) snapshots.push(decoder.decode(bytes));
    return snapshots;
  };
}

const zonesOf = (snapshot) => snapshot?.frames.map((frame) => frame.zone).join();
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const seqs = (socket) => socket.events.map((event) => event.seq);
const gas = (count) => ({ name: "gas", rule: "solid", width: 4000, height: 4000, count });

describe("the stream", { concurrency: true }, () => {
  test("a viewer changes zones and form without reconnecting", async (t) => {
    const socket = await join(t, await startServer(t), { snapshots: "binary", zones: ["bounce"] });
    const snapshots = watch(socket);
    await until(() => snapshots().length > 2);
    assert.ok(snapshots().every((each) => zonesOf(each) === "1"));

    await socket.command({ type: "subscribe", zones: ["plinko", "encounter", "unknown"] });
    await until(() => zonesOf(snapshots().at(-1)) === "0,2");

    await socket.command({ type: "subscribe", snapshots: "none" });
    const count = snapshots().length;
    await socket.waitFor("heartbeat");
    assert.equal(snapshots().length, count);

    await socket.command({ type: "subscribe", snapshots: "json", zones: null, velocities: true });
    const { zones } = await socket.waitFor("snapshot");
    assert.equal(zones.map((zone) => zone.name).join(), "plinko,bounce,encounter");
    assert.equal(typeof zones[1].balls[0].vx, "number");
  });

  test("a new scene comes ahead of its snapshots, and a step always sends one", async (t) => {
    const server = await startServer(t);
    const socket = await join(t, server, { snapshots: "json" });
    await server.host({ type: "set_scene", scene: { zones: [gas(3000)] } });
    const first = await socket.waitFor("snapshot", ({ zones }) => zones[0].name === "gas");
    assert.equal(first.zones[0].balls.length, 3000);
    assert.ok(socket.messages.indexOf(socket.latest("scene")) < socket.messages.indexOf(first));

    await server.host({ type: "pause" });
    const snapshots = watch(await join(t, server, { snapshots: "binary" }));
    const { tick } = (await server.api("api/state")).body;
    await until(() => snapshots().at(-1)?.tick === tick);
    await server.host({ type: "step" });
    await until(() => snapshots().at(-1).tick === tick + 1);
    await socket.waitFor("snapshot", (snapshot) => snapshot.tick === tick + 1);
  });

  test("since joins the store's events to the live ones, without gap or double", async (t) => {
    const before = await startServer(t, { scene: "galton" });
    const player = await join(t, before);
    await player.command({ type: "drop", count: 3 });
    await before.host({ type: "drop", count: 2500 });
    await before.host({ type: "clear" });
    await before.stop();

    const server = await before.restart();
    const { token, world } = player.welcome;
    await server.host({ type: "drop", count: 300 });
    const all = await join(t, server, { since: 7, world });
    await server.host({ type: "clear" });
    const recent = await join(t, server, { since: 2700 });
    const mine = await join(t, server, { since: 0, token, events: "mine" });
    await mine.command({ type: "drop" });
    await server.host({ type: "clear" });
    await until(() => [all, recent, mine].every((socket) => seqs(socket).at(-1) === 2804));
    assert.deepEqual(seqs(all), range(8, 2804));
    assert.deepEqual(seqs(recent), range(2701, 2804));
    assert.equal(mine.events.length, 4);

    for (const hello of [{ since: 9999 }, { since: 1, world: "another" }]) {
      const lost = await join(t, server, hello);
      assert.equal((await lost.waitFor("error")).code, "resync");
    }
  });

  test("a viewer on a thin link stays current on deltas at a lower rate", async (t) => {
    const server = await startServer(t);
    await server.host({ type: "set_scene", scene: { zones: [gas(1500)] } });
    const direct = await join(t, server, { snapshots: "binary" });
    await until(() => direct.binary.length > 20);
    const [keyframe, fullRate] = [direct.binary[0].length, 30 * direct.binary.at(-1).length];
    const link = await startProxy(t, server);
    link.bytesPerSecond = fullRate * 0.7;
    const socket = await join(t, link, { snapshots: "binary" });
    const sizes = [];
    socket.ws.on("message", (data, isBinary) => isBinary && sizes.push(data.length));
    const thin = watch(socket);
    const full = watch(direct);

    await until(() => {
      const last = thin().slice(-3);
      return (
        last.length === 3 &&
        sizes.slice(-3).every((size) => size < keyframe / 2) &&
        last[2].tick - last[0].tick >= 12 &&
        full().at(-1).tick - last[2].tick < 30
      );
    });
    assert.ok((await metric(server, "slowdowns_total")) > 0);
    const { tick, frames } = thin().at(-1);
    const same = await until(() => full().find((snapshot) => snapshot.tick === tick));
    assert.deepEqual(frames[0].positions, same.frames[0].positions);

    link.bytesPerSecond = Number.POSITIVE_INFINITY;
    await until(() => thin().at(-1).tick - thin().at(-3).tick === 4);
  });

  test("commands may follow the hello at once, and a flood gets one reply each", async (t) => {
    const socket = await openSocket(t, await startServer(t));
    socket.send({ type: "hello", protocol: 1, snapshots: "none" });
    for (const id of range(1, 1000)) socket.send({ type: "drop", id: String(id) });
    const replies = () => socket.messages.filter((message) => message.id);
    await until(() => replies().length === 1000);
    assert.equal(new Set(replies().map((reply) => reply.id)).size, 1000);
    assert.equal(socket.messages[0].type, "welcome");
    assert.ok(replies().some((reply) => reply.code === "rate_limited"));
  });

  test("a swarm plays, enters a raffle, and agrees on all it sees", async (t) => {
    const server = await startServer(t);
    await server.host({ type: "open_raffle", prizes: ["Mug"] });
    const options = { viewers: 40, players: 10, drops: 10, spawns: 10, churn: 5, seconds: 2 };
    const report = await runLoad(server, { ...options, enter: true });
    assert.equal(report.joined, 50);
    assert.ok(report.comparisons > 0 && report.visible_ms.count > 0);
    assert.equal((await server.api("api/raffles")).body.raffles[0].entrant_count, 10);
    await until(async () => (await server.api("api/state")).body.viewers === 0);
  });
});

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { connect } from "../../clients/js/dist/index.js";
import { startProxy } from "../support/proxy.mjs";
import { atEnd, HOST_TOKEN, startProgram, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

/** A client that keeps the landings and connection states it is told of. */
async function play(t, url, options) {
  const client = await connect(url, options);
  atEnd(t, () => client.close());
  const seen = { landed: [], connection: [], error: [] };
  for (const type of Object.keys(seen)) client.on(type, (value) => seen[type].push(value));
  return Object.assign(client, { seen });
}

const resultsOf = async (server) => (await server.api("api/results")).body.results;
const zonesOf = (client) => [...client.view().zones.keys()].join();

// Side by side, since each spends its time waiting for balls to fall.
describe("the client library", { concurrency: 4 }, () => {
  test("a relay that would never hear of a landing is told so", async (t) => {
    const server = await startServer(t);
    const { token } = await server.host({ type: "issue_relay_token" });
    const relay = await play(t, server.url, { token, events: "mine" });
    const { landing } = await relay.drop({ for: "Table 4" });
    await assert.rejects(landing, /need events "all"/);
  });

  test("a drop gives its landing, and a refusal its code and path", async (t) => {
    const server = await startServer(t);
    const client = await play(t, server.url, { name: "Player 1", events: "mine" });
    const cancelled = [];
    client.on("landed", (landed) => cancelled.push(landed))();

    const { balls, landing } = await client.drop({ x: 120, count: 3 });
    const landings = await Promise.all(balls.map((ball) => client.landing(ball)));
    assert.deepEqual(await landing, landings[0]);
    assert.deepEqual(client.seen.landed, await resultsOf(server));
    assert.equal(
      client.player.score,
      landings.reduce((sum, { points }) => sum + points, 0),
    );
    assert.equal(client.player.drops, 3);
    assert.deepEqual(cancelled, []);

    await assert.rejects(client.drop({ count: 0 }), { code: "bad_request", path: "count" });
    await assert.rejects(client.send({ type: "pause" }), { code: "unauthorized" });
    await assert.rejects(client.send({ type: "profile", name: "球".repeat(2000) }), {
      code: "too_large",
    });
    await assert.rejects(client.api.stats(), { code: "unauthorized" });

    await server.host({ type: "new_round" });
    await until(() => client.player.round === 2);
    assert.equal(client.player.score, 0);
    const falling = await client.drop();
    client.close();
    await assert.rejects(falling.landing, { code: "closed" });
    await assert.rejects(client.drop(), { code: "closed" });
  });

  test("the view is the JSON snapshot of the same tick, through subscriptions and steps", async (t) => {
    const server = await startServer(t);
    const client = await play(t, server.url, { zones: ["bounce"], hostToken: HOST_TOKEN });
    const witness = await join(t, server, { snapshots: "json", velocities: true });
    await until(() => zonesOf(client) === "bounce");
    client.subscribe({ zones: null, velocities: true });
    await client.spawn({ count: 150, radius: 5 });
    await client.drop({ count: 20 });
    await until(() => client.view().zones.get("plinko")?.pegHits.length > 0);
    await client.send({ type: "pause" });

    for (let steps = 0; steps < 3; steps++) {
      const { tick } = await client.send({ type: "step" });
      const snapshot = await witness.waitFor("snapshot", (each) => each.tick === tick);
      await until(() => client.view().tick === tick);
      for (const { name, balls } of snapshot.zones) {
        const { ids, positions, velocities, meeting } = client.view().zones.get(name);
        assert.deepEqual(
          [...ids],
          balls.map(({ id }) => id),
        );
        assert.deepEqual(
          [...positions],
          balls.flatMap(({ x, y }) => [x, y]),
        );
        assert.deepEqual(
          [...(velocities ?? [])],
          balls.flatMap(({ vx, vy }) => (vx === undefined ? [] : [vx, vy])),
        );
        assert.deepEqual(
          Array.from(ids, (_, i) => meeting?.[i] === 1),
          balls.map((ball) => ball.meeting),
        );
      }
    }
    assert.ok(client.view().zones.get("bounce").velocities);
    await client.send({ type: "set_scene", scene: "galton" });
    await until(() => zonesOf(client) === "galton");
    assert.deepEqual(client.seen.error, []);
  });

  test("hidden, it gets results but no snapshots, and then jumps to the present", async (t) => {
    const client = await play(t, (await startServer(t)).url);
    await until(() => zonesOf(client));
    client.setHidden(true);
    const ticks = [];
    client.on("snapshot", () => ticks.push(client.view().tick));
    const landed = await (await client.drop()).landing;
    assert.deepEqual(ticks, []);
    client.setHidden(false);
    await until(() => ticks.length > 0);
    assert.ok(ticks[0] >= landed.tick - 2);
  });

  test("after a silent socket it returns as the same player, and a lost ack doubles nothing", async (t) => {
    const server = await startServer(t);
    const proxy = await startProxy(t, server);
    const client = await play(t, proxy.url, { name: "Player 1" });
    const { id } = client.player;
    await client.send({ type: "profile", name: "Player 2" });

    proxy.silence({ up: false });
    const { balls, landing } = await client.drop({ count: 2 });
    assert.deepEqual(client.seen.connection, ["reconnecting", "live"]);
    assert.deepEqual([client.player.id, client.player.name], [id, "Player 2"]);
    await Promise.all([landing, client.landing(balls[1])]);
    assert.equal((await server.api("api/state")).body.leaderboard[0].drops, 2);
    assert.equal(client.player.drops, 2);
    assert.deepEqual(client.seen.landed, await resultsOf(server));
  });

  test("a program that closes its client on a dead link ends", async (t) => {
    const proxy = await startProxy(t, await startServer(t));
    const script = `
      import { connect } from "${import.meta.resolve("../../clients/js/dist/index.js")}";
      const client = await connect("${proxy.url}");
      process.once("SIGUSR2", () => client.close());
      console.log("joined");`;
    const bot = startProgram(t, process.execPath, ["--input-type=module", "--eval", script]);
    await until(() => bot.stdout || !bot.running());
    proxy.silence();
    bot.child.kill("SIGUSR2");
    await until(() => !bot.running(), "the program's end");
    assert.equal(await bot.exited, 0, bot.stderr);
  });

  test("what lands while it is away arrives once, and a stale command is never sent", async (t) => {
    const server = await startServer(t);
    const proxy = await startProxy(t, server);
    const client = await play(t, proxy.url, { commandTimeoutMs: 3000 });
    const { landing } = await client.drop();
    proxy.refusing = true;
    proxy.cut();
    await until(() => client.connection === "reconnecting");
    await server.host({ type: "drop", count: 20 });
    await assert.rejects(client.drop(), { code: "timeout", message: /was not sent/ });
    await until(async () => (await resultsOf(server)).length === 21);

    proxy.refusing = false;
    const { points } = await landing;
    await until(() => client.seq === 21);
    assert.deepEqual(client.seen.landed, await resultsOf(server));
    assert.deepEqual([client.player.score, client.player.drops], [points, 1]);

    const later = await play(t, server.url, { since: 19, world: client.world });
    await until(() => later.seq === 21);
    assert.deepEqual(later.seen.landed, client.seen.landed.slice(19));
  });

  test("it rides out a crash, and starts afresh in another world", async (t) => {
    let server = await startServer(t);
    const client = await play(t, server.url);
    const before = await client.drop();
    await server.stop("SIGKILL");
    const during = client.drop();
    server = await server.restart();
    await Promise.all([before.landing, (await during).landing]);
    assert.deepEqual(client.seen.landed, await resultsOf(server));
    assert.equal(client.seen.landed.length, 2);

    const orphan = client.landing(1_000_000);
    const refused = assert.rejects(orphan, { code: "resync" });
    await server.stop();
    await startServer(t, { port: server.port });
    await refused;
    assert.equal((await (await client.drop()).landing).seq, 1);
  });

  test("a refusal or a kick is final", async (t) => {
    const server = await startServer(t);
    await assert.rejects(connect(server.url, { hostToken: "wrong" }), { code: "unauthorized" });
    await assert.rejects(connect(server.url, { name: " " }), { code: "bad_request", path: "name" });
    const client = await play(t, server.url);
    await server.host({ type: "kick", player: client.player.id });
    await until(() => client.connection === "closed");
    assert.equal(client.closeReason.code, "kicked");
    await assert.rejects(connect(server.url, { token: client.token }), { code: "kicked" });
    await server.stop();
    await assert.rejects(connect(server.url), { code: "unavailable" });
  });

  test("through a jittery proxy, playback never goes back or past what has arrived", async (t) => {
    const proxy = await startProxy(t, await startServer(t));
    let pieces = 0;
    proxy.delayMs = () => (++pieces * 73) % 200;
    const client = await play(t, proxy.url);
    let newest = 0;
    client.on("snapshot", (tick) => {
      newest = tick;
    });
    await until(() => newest);
    const shown = [0];
    await until(() => {
      const { tick } = client.view();
      assert.ok(tick >= shown.at(-1) && tick <= newest);
      return shown.push(tick) > 100 && shown.some((each) => each % 1 > 0);
    });
  });
});

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startAuthority, startEdge, startLiveEdge, startNats } from "../support/cluster.mjs";
import { HOST_TOKEN, LONG, until } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

const JSON_SNAPSHOTS = { snapshots: "json" };

describe("edges", { concurrency: true }, () => {
  test("a player's token, command ids and since work on any edge", async (t) => {
    const nats = await startNats(t);
    const authority = await startAuthority(t, nats);
    const [east, west] = await Promise.all([startLiveEdge(t, nats), startLiveEdge(t, nats)]);
    const direct = await join(t, authority);
    const first = await join(t, east, { name: "Table 4" });
    assert.deepEqual(first.welcome.scene, direct.welcome.scene);
    assert.deepEqual(first.welcome.limits, direct.welcome.limits);
    await authority.host({ type: "set_limits", drops_per_player: 1 });
    const ack = await first.command({ type: "drop", id: "once" });
    await until(() => first.events.length === 1 && direct.events.length === 1);
    assert.deepEqual(first.events, direct.events);

    const { token, world, seq, player } = first.welcome;
    const second = await join(t, west, { token, world, since: seq });
    assert.equal(second.welcome.player.id, player.id);
    assert.deepEqual(await second.command({ type: "drop", id: "once" }), ack);
    assert.equal((await second.command({ type: "drop" })).code, "drop_limit");
    assert.equal((await second.command({ type: "pause" })).code, "unauthorized");
    await until(() => second.events.length > 0);
    assert.deepEqual(second.events, first.events);
    await direct.waitFor("totals", (totals) => totals.viewers === 3);

    for (const path of ["", "api/results", "api/results.csv", "api/rounds", "api/raffles/9"]) {
      const [near, far] = await Promise.all(
        [authority, west].map((server) => server.api(path, { token: HOST_TOKEN })),
      );
      assert.deepEqual([far.status, far.body], [near.status, near.body], path);
    }
    assert.equal((await west.api("api/results.csv")).status, 401);
    await west.host({ type: "kick", player: player.id });
    assert.deepEqual(await Promise.all([first.closed, second.closed]), [4001, 4001]);
    assert.equal(await east.stop(), 0);
  });

  test("a large world, scene and host message pass a small max_payload", async (t) => {
    const nats = await startNats(t, { config: LONG ? "" : "max_payload: 4096" });
    const authority = await startAuthority(t, nats);
    const early = await startLiveEdge(t, nats);
    const count = LONG ? 100_000 : 4_000;
    const pegs = Array.from({ length: 400 }, (_, i) => ({ x: 50 + 20 * i, y: 50, radius: 3 }));
    const zone = { name: "gas", rule: "solid", width: 9000, height: 9000, count, pegs };
    assert.equal((await early.host({ type: "set_scene", scene: { zones: [zone] } })).type, "ack");
    await early.host({ type: "pause" });

    const late = await startLiveEdge(t, nats);
    const viewers = await Promise.all(
      [authority, early, late].map((s) => join(t, s, JSON_SNAPSHOTS)),
    );
    const before = await viewers[2].waitFor("snapshot");
    assert.equal(before.zones[0].balls.length, count);
    await late.host({ type: "step" });
    const [near, ...far] = await Promise.all(
      viewers.map((viewer) => viewer.waitFor("snapshot", ({ tick }) => tick > before.tick)),
    );
    assert.deepEqual(far, [near, near]);
    assert.equal(viewers[2].welcome.scene.zones[0].geometry.pegs.length, pegs.length);
  });

  test("two worlds share one NATS, and an edge without a world is not healthy", async (t) => {
    const nats = await startNats(t);
    const named = (name) => ({ args: ["--nats-subject", name] });
    const stray = await startEdge(t, nats);
    const worlds = await Promise.all(
      ["plinko", "galton"].map(async (scene) => {
        await startAuthority(t, nats, { scene, ...named(scene) });
        return join(t, await startLiveEdge(t, nats, named(scene)));
      }),
    );
    assert.deepEqual(
      worlds.map(({ welcome }) => welcome.scene.name),
      ["plinko", "galton"],
    );
    await worlds[0].command({ type: "drop" });
    await until(() => worlds[0].events.length > 0);
    assert.deepEqual(worlds[1].events, []);

    assert.equal((await stray.api("healthz")).status, 503);
    assert.equal((await stray.host({ type: "pause" })).code, "unavailable");
    const socket = await openSocket(t, stray);
    socket.send({ type: "hello", protocol: 1 });
    assert.equal(await socket.closed, 1013);
  });

  test("viewers are sent back in when another world takes the subject", async (t) => {
    const nats = await startNats(t);
    const authority = await startAuthority(t, nats);
    const edge = await startLiveEdge(t, nats);
    const viewer = await join(t, edge);
    await authority.stop();
    await startAuthority(t, nats);
    assert.equal(await viewer.closed, 1013);
    assert.notEqual((await join(t, edge)).welcome.world, viewer.welcome.world);
  });
});

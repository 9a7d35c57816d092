import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import WebSocket from "ws";
import { startAuthority, startLiveEdge, startNats } from "../support/cluster.mjs";
import { startProxy } from "../support/proxy.mjs";
import { allResults } from "../support/results.mjs";
import { atEnd, LONG, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const DROP_PAUSE_MS = 100;

/** A player who keeps dropping, sends each drop until it is acked, and moves on to the next edge. */
function keepDropping(t, urls) {
  const player = { balls: [], events: [], holds: new Set(), unacked: 1, dropping: true };
  let resume = { since: 0 };
  let ws;
  let over = false;
  const send = () => {
    if (ws.readyState !== WebSocket.OPEN || !player.unacked) return;
    ws.send(JSON.stringify({ type: "drop", id: String(player.unacked) }));
  };
  const receive = async (message) => {
    if (message.type === "welcome") {
      resume = { ...resume, token: message.token, world: message.world };
      send();
    } else if (message.type === "events") {
      player.events.push(...message.events);
      resume.since = player.events.at(-1).seq;
    } else if (message.type === "status" && message.hold) {
      player.holds.add(message.hold.code);
    } else if (message.id === String(player.unacked)) {
      if (message.type === "ack") {
        player.balls.push(...message.balls);
        player.unacked = player.dropping ? player.unacked + 1 : 0;
      }
      await delay(DROP_PAUSE_MS);
      send();
    }
  };
  const open = (turn) => {
    if (over) return;
    ws = new WebSocket(urls[turn % urls.length]);
    ws.on("open", () =>
      ws.send(JSON.stringify({ type: "hello", protocol: 1, snapshots: "none", ...resume })),
    );
    ws.on("message", (data) => receive(JSON.parse(data)));
    ws.on("error", () => {});
    ws.on("close", () => setTimeout(open, DROP_PAUSE_MS, turn + 1));
  };
  open(0);
  atEnd(t, () => {
    over = true;
    ws.terminate();
  });
  return player;
}

function eachDrops(players, more = 3) {
  const targets = players.map((player) => player.balls.length + more);
  return until(() => players.every((player, i) => player.balls.length >= targets[i]), "more drops");
}

async function assertNothingLostOrDoubled(players, authority) {
  for (const player of players) player.dropping = false;
  await until(() => players.every((player) => !player.unacked), "the last acks");
  const acked = players.flatMap((player) => player.balls).sort((a, b) => a - b);
  const [last] = (await authority.host({ type: "drop" })).balls;
  assert.equal(last, acked.length + 1, "the world made a ball for each ack, and no other");
  await authority.host({ type: "clear" });
  const results = await allResults(authority);
  assert.deepEqual(
    results.map(({ ball }) => ball).sort((a, b) => a - b),
    [...acked, last],
  );
  for (const player of players) {
    await until(() => player.events.at(-1)?.seq === results.at(-1).seq, "the last event");
    assert.deepEqual(player.events, results);
  }
}

describe("a cluster under faults", { concurrency: true }, () => {
  test("killing an edge, NATS or the authority loses and doubles nothing", async (t) => {
    let nats = await startNats(t);
    let authority = await startAuthority(t, nats);
    const edges = await Promise.all([startLiveEdge(t, nats), startLiveEdge(t, nats)]);
    const urls = edges.map((edge) => edge.socketUrl);
    const players = Array.from({ length: 10 }, (_, i) =>
      keepDropping(t, i % 2 ? urls : urls.toReversed()),
    );
    const allHeld = async () => {
      await until(() => players.every((player) => player.holds.has("feed")), "the hold");
      for (const edge of edges) await until(async () => !(await edge.healthy()));
      assert.equal((await edges[0].host({ type: "drop" })).code, "unavailable");
    };
    const recovered = async () => {
      for (const edge of edges) await until(edge.healthy);
      await eachDrops(players);
      for (const player of players) player.holds.clear();
    };

    await recovered();
    for (let round = 0; round < (LONG ? 20 : 1); round++) {
      await nats.stop("SIGKILL");
      await allHeld();
      assert.equal((await authority.api("healthz")).status, 200);
      nats = await nats.restart();
      await recovered();

      await authority.stop("SIGKILL");
      if (round % 2 === 0) await allHeld();
      authority = await authority.restart();
      await recovered();

      await edges[round % 2].stop("SIGKILL");
      await eachDrops(players);
      edges[round % 2] = await edges[round % 2].restart();
      await recovered();
    }
    await assertNothingLostOrDoubled(players, authority);
  });

  test("an edge that was cut off gives its viewers what they missed", async (t) => {
    const nats = await startNats(t);
    const authority = await startAuthority(t, nats, { scene: "galton" });
    const wire = await startProxy(t, nats);
    const edge = await startLiveEdge(t, { url: `nats://${new URL(wire.url).host}` });
    const viewer = await join(t, edge, { snapshots: "json" });
    const rude = await join(t, edge);
    await rude.command({ type: "drop" });

    wire.refusing = true;
    wire.cut();
    await viewer.waitFor("status", ({ hold }) => hold?.code === "feed");
    await authority.host({ type: "drop", count: 2_500 });
    await authority.host({ type: "kick", player: rude.welcome.player.id });
    await authority.host({ type: "set_scene", scene: "bounce" });
    wire.refusing = false;

    await viewer.waitFor("snapshot", ({ zones }) => zones[0].name === "bounce");
    assert.equal(viewer.latest("scene").scene.name, "bounce");
    await until(() => viewer.latest("status").hold === null);
    assert.equal(await rude.closed, 4001);
    await until(() => viewer.events.length >= 2_501);
    assert.deepEqual(viewer.events, await allResults(authority));
  });

  test("a frozen NATS stalls neither the world nor a stop", async (t) => {
    const nats = await startNats(t);
    const authority = await startAuthority(t, nats);
    const [edge, leaving] = await Promise.all([startLiveEdge(t, nats), startLiveEdge(t, nats)]);
    const viewer = await join(t, edge);
    const direct = await join(t, authority);

    nats.child.kill("SIGSTOP");
    const reply = viewer.command({ type: "drop" });
    await viewer.waitFor("status", ({ hold }) => hold?.code === "feed");
    assert.equal((await direct.command({ type: "drop" })).type, "ack");
    assert.equal(await leaving.stop(), 0);
    nats.child.kill("SIGCONT");

    const { type, code } = await reply;
    assert.ok(type === "ack" || code === "unavailable");
    await authority.host({ type: "clear" });
    const results = await allResults(authority);
    assert.equal(results.length, type === "ack" ? 2 : 1);
    await until(() => viewer.events.length === results.length);
  });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { allResults } from "../support/results.mjs";
import { LONG, startServer, until } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

const KILLS = LONG ? 200 : 5;

/** Keeps dropping, and after a break sends again what was unanswered and a few that were not. */
class Dropper {
  commands = new Map();
  acks = new Map();
  events = [];
  faults = [];

  async connect(t, server) {
    this.socket = await openSocket(t, server);
    this.socket.ws.on("message", (data) => this.hear(JSON.parse(data)));
    const since = this.events.at(-1)?.seq ?? 0;
    this.socket.send({ type: "hello", protocol: 1, snapshots: "none", token: this.token, since });
    const { token, player } = await this.socket.waitFor("welcome");
    this.id ??= player.id;
    assert.equal(player.id, this.id);
    this.token = token;
    const repeated = [...this.acks.keys()].slice(-3);
    for (const id of [...repeated, ...this.unanswered()]) this.socket.send(this.commands.get(id));
  }

  unanswered() {
    return [...this.commands.keys()].filter((id) => !this.acks.has(id));
  }

  drop() {
    const id = String(this.commands.size);
    this.commands.set(id, { type: "drop", id, x: 60 + Math.random() * 180 });
    this.socket.send(this.commands.get(id));
  }

  hear(message) {
    if (message.type === "events") this.events.push(...message.events);
    if (message.type === "error" && this.acks.has(message.id)) this.faults.push(message);
    if (message.type === "error" && !this.acks.has(message.id)) this.acks.set(message.id, message);
    if (message.type !== "ack") return;
    const first = this.acks.get(message.id);
    if (first?.type === "ack" && JSON.stringify(first) !== JSON.stringify(message)) {
      this.faults.push(message);
    }
    this.acks.set(message.id, message);
  }
}

test(`${KILLS} kills lose, double and change no result`, async (t) => {
  let server = await startServer(t);
  const droppers = Array.from({ length: 4 }, () => new Dropper());
  const connect = () => Promise.all(droppers.map((each) => each.connect(t, server)));

  for (let kill = 0; kill < KILLS; kill++) {
    await connect();
    // The moments are random on purpose: the outcome must be the same for all of them.
    for (const end = Date.now() + 50 + Math.random() * 900; Date.now() < end;) {
      await delay(Math.random() * 40);
      droppers[Math.floor(Math.random() * droppers.length)].drop();
    }
    await delay(Math.random() * 20);
    assert.equal(await server.stop("SIGKILL"), "SIGKILL");
    await Promise.all(droppers.map((each) => each.socket.closed));
    server = await server.restart();
  }

  await connect();
  await until(() => droppers.every((each) => each.unanswered().length === 0));
  await server.host({ type: "clear" });
  const results = await allResults(server);
  const acknowledged = droppers.flatMap((each) =>
    [...each.acks.values()].flatMap((ack) => (ack.balls ?? []).map((ball) => [ball, each.id])),
  );
  const byBall = (a, b) => a[0] - b[0];
  t.diagnostic(`${acknowledged.length} drops`);
  assert.ok(acknowledged.length >= KILLS);
  assert.deepEqual(
    results.map(({ ball, player }) => [ball, player]).sort(byBall),
    acknowledged.sort(byBall),
  );

  const { leaderboard } = (await server.api("api/state")).body;
  for (const dropper of droppers) {
    await until(() => dropper.events.length >= results.length);
    assert.deepEqual(dropper.events, results);
    assert.deepEqual(dropper.faults, []);
    const own = results.filter(({ player }) => player === dropper.id);
    assert.equal(
      leaderboard.find(({ id }) => id === dropper.id)?.score ?? 0,
      own.reduce((sum, { points }) => sum + points, 0),
    );
  }
});

test("SIGTERM closes with 1001, exits with 0, and the balls in flight land later", async (t) => {
  const server = await startServer(t);
  const player = await join(t, server);
  const { balls } = await player.command({ type: "drop", count: 40 });
  assert.equal(await server.stop(), 0);
  assert.equal(await player.closed, 1001);

  const again = await join(t, await server.restart(), { since: 0 });
  await until(() => again.events.length >= balls.length);
  assert.deepEqual(new Set(again.events.map(({ ball }) => ball)), new Set(balls));
});

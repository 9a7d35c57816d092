import assert from "node:assert/strict";
import { test } from "node:test";
import { allResults } from "../support/results.mjs";
import { HOST_TOKEN, startServer, until } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

const outcome = async (socket, command) => (await socket.command(command)).code ?? "ack";
const DROP = { type: "drop" };

async function startWithGuest(t, hello) {
  const server = await startServer(t);
  const host = await join(t, server, { host_token: HOST_TOKEN });
  return { server, host, guest: await join(t, server, hello) };
}

test("guests get unauthorized for all that is the host's", async (t) => {
  const { server, guest } = await startWithGuest(t);
  const plain = `pause resume step clear lock unlock close_joining open_joining new_round
    close_raffle start_raffle end_raffle issue_relay_token revoke_relay_tokens set_limits`;
  for (const command of [
    ...plain.split(/\s+/).map((type) => ({ type })),
    { type: "set_speed", speed: 0.5 },
    { type: "rename", player: 3, name: "Table 4" },
    { type: "kick", player: 3 },
    { type: "set_scene", scene: "pit" },
    { type: "open_raffle", prizes: ["Mug"] },
    { type: "redraw", place: 1 },
    { type: "drop", for: "Table 4" },
  ]) {
    assert.equal(await outcome(guest, command), "unauthorized", command.type);
    assert.equal((await server.api("api/commands", { body: command })).status, 401, command.type);
  }
  const { token } = guest.welcome;
  for (const path of ["results.csv", "players", "raffles/1/codes", "stats"]) {
    assert.equal((await server.api(`api/${path}`, { token })).status, 401, path);
  }
  const pretender = await openSocket(t, server);
  pretender.send({ type: "hello", protocol: 1, host_token: token });
  assert.equal((await pretender.waitFor("error")).code, "unauthorized");
  assert.doesNotMatch(JSON.stringify(guest.messages), /seed/);
});

test("pause, step and slow motion reach every viewer and outlast a crash", async (t) => {
  const { server, host, guest } = await startWithGuest(t, { snapshots: "json" });
  const { tick } = await host.command({ type: "pause" });
  await guest.waitFor("status", ({ paused }) => paused);
  assert.equal(await outcome(guest, DROP), "paused");

  await Promise.all([1, 2, 3].map(() => host.command({ type: "step" })));
  for (const step of [1, 2, 3])
    await guest.waitFor("snapshot", (each) => each.tick === tick + step);
  const { balls } = await host.command({ type: "spawn" });
  await guest.waitFor("snapshot", ({ zones }) => zones[1].balls.some(({ id }) => id === balls[0]));
  await host.command({ type: "set_speed", speed: 0.25 });

  await server.stop("SIGKILL");
  const again = await server.restart();
  const viewer = await join(t, again);
  assert.equal(viewer.welcome.tick, tick + 3);
  const { paused, speed } = await viewer.waitFor("status");
  assert.deepEqual({ paused, speed }, { paused: true, speed: 0.25 });
  await again.host({ type: "resume" });
  await until(async () => (await again.api("api/state")).body.tick > tick + 4);
});

test("locking, limits and closed joining refuse guests and not the host", async (t) => {
  const { server, host, guest } = await startWithGuest(t);
  await host.command({ type: "lock" });
  assert.equal(await outcome(guest, DROP), "locked");
  assert.equal((await host.command({ ...DROP, count: 300 })).balls.length, 300);
  await host.command({ type: "unlock" });

  await host.command({ type: "set_limits", drops_per_player: 3, drop_count: 2 });
  assert.equal(await outcome(guest, { ...DROP, count: 3 }), "ball_limit");
  assert.equal(await outcome(guest, { ...DROP, count: 2 }), "ack");
  assert.equal(await outcome(guest, { ...DROP, count: 2 }), "drop_limit");
  await host.command({ type: "new_round" });

  await host.command({ type: "close_joining" });
  const latecomer = await join(t, server);
  assert.equal(await outcome(latecomer, DROP), "joining_closed");
  assert.equal((await server.api("api/players", { body: {} })).body.code, "joining_closed");
  assert.equal((await server.api("api/commands", { body: DROP })).body.code, "joining_closed");
  assert.equal(await outcome(guest, { ...DROP, count: 2 }), "ack");
  await host.command({ type: "open_joining" });
  assert.equal(await outcome(latecomer, DROP), "ack");
});

test("the host's drops are results, and stay off the leaderboard", async (t) => {
  const { server, host, guest } = await startWithGuest(t);
  await host.command({ ...DROP, count: 50 });
  await server.host({ ...DROP, count: 50 });
  await guest.command(DROP);
  await host.command({ type: "clear" });
  assert.equal((await allResults(server)).length, 101);
  const boards = [
    (await server.api("api/state")).body,
    (await server.api("api/rounds")).body.rounds[0],
    await guest.waitFor("totals", ({ seq }) => seq === 101),
  ];
  for (const { leaderboard } of boards) {
    assert.deepEqual(
      leaderboard.map(({ id }) => id),
      [guest.welcome.player.id],
    );
  }
});

test("clearing, a new round and a new scene first settle every drop", async (t) => {
  const { server, host, guest } = await startWithGuest(t);
  const field = { name: "field", rule: "encounter", width: 300, height: 200 };
  const rounds = [];
  for (const [command, round] of [
    [{ type: "clear" }, 1],
    [{ type: "new_round" }, 1],
    [{ type: "set_scene", scene: { name: "quiet", zones: [field] } }, 2],
  ]) {
    const { balls } = await guest.command({ ...DROP, count: 100 });
    assert.equal(await outcome(host, command), "ack");
    const results = await allResults(server, `&round=${round}`);
    assert.deepEqual(new Set(results.slice(-100).map(({ ball }) => ball)), new Set(balls));
    assert.equal((await server.api("api/state")).body.zones[0].count, 0);
    rounds[round] = results;
  }
  await guest.waitFor("scene", ({ scene }) => scene.name === "quiet");
  await until(() => guest.events.length === 300);

  const listed = (await server.api("api/rounds")).body.rounds;
  assert.deepEqual(
    listed.map((each) => [each.round, each.scene, each.results, each.ended === null]),
    [
      [3, "quiet", 0, true],
      [2, "arcade", 100, false],
      [1, "arcade", 200, false],
    ],
  );
  assert.equal(listed[2].leaderboard[0].score, rounds[1].at(-1).score);

  const bad = await host.command({ type: "set_scene", scene: { zones: [{ ...field, width: 0 }] } });
  assert.equal(bad.path, "zones[0].width");
  assert.equal(await outcome(host, { type: "set_scene", scene: "./a.json" }), "not_found");
});

test("a rename sticks, and a kick settles, removes and bars", async (t) => {
  const { server, host, guest } = await startWithGuest(t, { name: "Rude" });
  const { token, player } = guest.welcome;
  const listed = async () => {
    const { players } = (await server.api("api/players", { token: HOST_TOKEN })).body;
    return players.find(({ id }) => id === player.id);
  };
  await until(listed);
  await host.command({ type: "rename", player: player.id, name: "Table 4" });
  await guest.waitFor("player", (message) => message.player.name === "Table 4");
  assert.equal((await listed()).name, "Table 4");
  assert.equal(await outcome(guest, { type: "profile", name: "Rude" }), "not_allowed");
  assert.equal((await join(t, server, { token, name: "Ruder" })).welcome.player.name, "Table 4");

  const counts = async () => (await server.api("api/state")).body.zones.map(({ count }) => count);
  const before = await counts();
  await guest.command({ ...DROP, count: 20 });
  await guest.command({ type: "spawn", count: 5 });
  await host.command({ type: "kick", player: player.id });
  assert.equal(await guest.closed, 4001);
  await host.waitFor("totals", ({ kicked }) => kicked.includes(player.id));
  const names = (await allResults(server)).map(({ name }) => name);
  assert.deepEqual(names, Array(20).fill("Table 4"));
  assert.deepEqual(await counts(), before);
  assert.deepEqual((await server.api("api/state")).body.leaderboard, []);
  assert.equal((await server.api("api/commands", { body: DROP, token })).body.code, "kicked");
  const back = await openSocket(t, server);
  back.send({ type: "hello", protocol: 1, token });
  assert.equal((await back.waitFor("error")).code, "kicked");
  assert.equal(await outcome(host, { type: "kick", player: 99_999 }), "not_found");
});

test("a relay token plays for named people, and does nothing else", async (t) => {
  let server = await startServer(t);
  const { token } = await server.host({ type: "issue_relay_token" });
  const relay = async (body) =>
    (await server.api("api/commands", { body, token })).body.code ?? "ack";
  await server.host({ type: "set_limits", drops_per_player: 2 });
  assert.equal(await relay({ ...DROP, for: "Table 4" }), "ack");
  assert.equal(await relay({ ...DROP, for: "Table 5" }), "ack");
  await server.stop("SIGKILL");
  server = await server.restart();
  assert.equal(await relay({ ...DROP, for: "TABLE 4" }), "ack");
  assert.equal(await relay({ ...DROP, for: "table 4" }), "drop_limit");
  for (const type of ["drop", "spawn", "profile"])
    assert.equal(await relay({ type }), "not_allowed");
  assert.equal(await relay({ type: "pause" }), "unauthorized");

  await server.host({ type: "clear" });
  const { leaderboard } = (await server.api("api/state")).body;
  assert.deepEqual(leaderboard.map(({ name, drops }) => `${name}: ${drops}`).sort(), [
    "Table 4: 2",
    "Table 5: 1",
  ]);
  await server.host({ type: "revoke_relay_tokens" });
  assert.equal(await relay({ ...DROP, for: "Table 5" }), "unauthorized");
});

test("each connection keeps its own role when its player is renamed", async (t) => {
  const server = await startServer(t);
  const relay = await join(t, server, {
    token: (await server.host({ type: "issue_relay_token" })).token,
  });
  const host = await join(t, server, { host_token: HOST_TOKEN });
  const guest = await join(t, server, { token: host.welcome.token });
  await host.command({ type: "drop" });
  for (const socket of [relay, host, guest]) {
    const { id, role } = socket.welcome.player;
    await server.host({ type: "rename", player: id, name: "Table 4" });
    assert.equal((await socket.waitFor("player")).player.role, role);
  }
  assert.equal((await relay.command({ type: "drop" })).code, "not_allowed");
  assert.equal((await relay.command({ type: "drop", for: "Player A" })).type, "ack");
});

test("the host's token in place of a player's is refused, with the cure", async (t) => {
  const socket = await openSocket(t, await startServer(t));
  socket.send({ type: "hello", protocol: 1, token: HOST_TOKEN });
  assert.match((await socket.waitFor("error")).message, /as host_token/);
});

test("a long run of steps sent at once gets every ack", async (t) => {
  const host = await join(t, await startServer(t, { scene: "galton" }), { host_token: HOST_TOKEN });
  const steps = 330;
  for (let step = 1; step <= steps; step++) host.send({ type: "step", id: `${step}` });
  await until(() => host.latest("ack")?.id === `${steps}` || host.ws.readyState !== host.ws.OPEN);
  assert.equal(host.messages.filter(({ type }) => type === "ack").length, steps);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { allResults } from "../support/results.mjs";
import { HOST_TOKEN, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

test("results come in pages, by round, and replay with since", async (t) => {
  const server = await startServer(t, { scene: "galton" });
  const player = await join(t, server);
  await player.command({ type: "drop", count: 3 });
  await server.host({ type: "new_round" });
  await server.host({ type: "drop", count: 2_500 });
  await server.host({ type: "clear" });

  const results = await allResults(server);
  assert.deepEqual(
    results.map(({ seq }) => seq),
    Array.from({ length: 2_503 }, (_, index) => index + 1),
  );
  const page = async (query) => (await server.api(`api/results?${query}`)).body;
  assert.deepEqual(await page("after=1&limit=1"), { results: [results[1]], next: 2, more: true });
  assert.deepEqual(await page("round=1"), { results: results.slice(0, 3), next: 3, more: false });
  assert.deepEqual(await page("after=2503"), { results: [], next: 2_503, more: false });
  for (const query of ["after=-1", "limit=0", "round=x"]) {
    assert.equal((await page(query)).path, query.split("=")[0]);
  }
  assert.equal((await page("round=3")).code, "not_found");
  const csv = (await server.api("api/results.csv?round=2", { token: HOST_TOKEN })).body;
  assert.equal(csv.trim().split("\r\n").length, 2_501);
  const rest = (await server.api("api/results.csv?after=2", { token: HOST_TOKEN })).body;
  assert.deepEqual(rest.match(/^(seq|[1-3]),/gm), ["seq,", "3,"]);

  const all = await join(t, server, { since: 1 });
  const own = await join(t, server, { since: 0, events: "mine", token: player.welcome.token });
  await until(() => all.events.length === 2_502 && own.events.length === 3);
  assert.deepEqual(all.events, results.slice(1));
  assert.deepEqual(own.events, results.slice(0, 3));
});

test("names stay text in the CSV", async (t) => {
  const server = await startServer(t, { scene: "galton" });
  const cells = new Map([
    ["=1+1", `"'=1+1"`],
    ["@A1", `"'@A1"`],
    ['a "b", c', '"a ""b"", c"'],
    ["小球 🎈", '"小球 🎈"'],
  ]);
  for (const name of cells.keys())
    await (await join(t, server, { name })).command({ type: "drop" });
  await server.host({ type: "clear" });

  const response = await fetch(`${server.url}api/results.csv`, {
    headers: { authorization: `Bearer ${HOST_TOKEN}` },
  });
  const text = Buffer.from(await response.arrayBuffer()).toString();
  assert.ok(text.startsWith("\ufeffseq,round,time,zone,ball,player,name,"));
  for (const cell of cells.values()) assert.ok(text.includes(`,${cell},`), cell);
});

test("totals and odds describe the board", async (t) => {
  const server = await startServer(t, { scene: "plinko" });
  const player = await join(t, server, { name: "Table 4" });
  await player.command({ type: "drop", count: 5 });
  await until(() => player.events.length === 5);
  const totals = await player.waitFor("totals", ({ seq, viewers }) => seq === 5 && viewers === 1);
  const { id, name, color } = player.welcome.player;
  const { score } = player.events.at(-1);
  assert.deepEqual(totals.leaderboard, [{ id, name, color, score, drops: 5 }]);
  assert.deepEqual(totals.present, [{ id, name, color }]);
  const landedIn = (slot) => player.events.filter((event) => event.slot === slot).length;
  const { slots } = totals.zones[0];
  assert.deepEqual(slots, [...slots.keys()].map(landedIn));

  const { body: odds } = await server.api("api/odds?x=60.2");
  assert.equal(odds.x, 60);
  assert.ok(odds.slots[1] > odds.slots.at(-2));
  assert.equal((await server.api("api/odds?x=nan")).status, 400);
});

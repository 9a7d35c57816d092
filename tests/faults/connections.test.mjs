import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { metric, rawExchange } from "../support/network.mjs";
import { atEnd, HOST_TOKEN, runProgram, startServer, until } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

async function openIdleSockets(t, server, count) {
  const sockets = Array.from({ length: count }, () => connect(server.port, "127.0.0.1"));
  const closeAll = () => {
    for (const socket of sockets) socket.destroy();
  };
  atEnd(t, closeAll);
  await Promise.all(
    sockets.map((socket) =>
      once(
        socket.on("error", () => {}),
        "connect",
      ),
    ),
  );
  return closeAll;
}

describe("connections", { concurrency: true }, () => {
  test("a request or a hello that never ends is refused", async (t) => {
    const server = await startServer(t);
    const silent = await openSocket(t, server);
    const answers = await Promise.all([
      rawExchange(server, "GET / HTTP/1.1\r\nHost: loc"),
      rawExchange(server, "POST /api/commands HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"),
    ]);
    for (const answer of answers) assert.match(answer, /"code":"timeout"/);
    assert.equal(await silent.closed, 1013);
    assert.equal(silent.latest("error").code, "timeout");
  });

  test("one address may fill the server, but not lock the others out", async (t) => {
    const server = await startServer(t, { args: ["--max-viewers", "20"] });
    const venue = await Promise.all(Array.from({ length: 20 }, () => join(t, server)));
    const late = await openSocket(t, server);
    assert.equal(await late.closed, 1013);
    assert.equal(late.latest("error").code, "server_full");

    const other = await openSocket(t, server, { headers: { "x-forwarded-for": "192.0.2.1" } });
    other.send({ type: "hello", protocol: 1 });
    await other.waitFor("welcome");

    for (const socket of [other, venue[0]]) socket.ws.terminate();
    await until(async () => (await metric(server, "viewers")) === 19);
    await join(t, server);
  });

  test("a low limit on files is raised, and past the hard one clients are told", async (t) => {
    const server = await startServer(t, { wrapper: ["prlimit", "--nofile=40:200"] });
    const player = await join(t, server);
    await openIdleSockets(t, server, 60);
    assert.equal((await server.api("api/state")).status, 200);
    await openIdleSockets(t, server, 150);
    assert.match(await rawExchange(server, ""), /^HTTP\/1.1 503 .*server_full/s);
    assert.equal((await player.command({ type: "drop" })).type, "ack");
  });

  test("running out of descriptors is survived", async (t) => {
    const server = await startServer(t);
    const player = await join(t, server);
    const { pid } = server.child;
    const limit = readdirSync(`/proc/${pid}/fd`).length + 5;
    await runProgram("prlimit", [`--pid=${pid}`, `--nofile=${limit}:`]);
    const closeAll = await openIdleSockets(t, server, 20);
    await until(() => server.stderr.includes("cannot accept"));
    assert.equal((await player.command({ type: "drop" })).type, "ack");
    closeAll();
    await join(t, server);
  });

  test("HTTP answers that nobody reads are cut off, the oldest first", async (t) => {
    const server = await startServer(t, { scene: "galton", args: ["--net-threads", "1"] });
    const host = await join(t, server, { host_token: HOST_TOKEN, name: "🇯🇵".repeat(32) });
    await host.command({ type: "drop", count: 10_000 });
    await host.command({ type: "clear" });

    const unread = [];
    for (let bytes = 0; bytes < 140 << 20;) {
      const sent = get(`${server.url}api/results?limit=10000`, { agent: false });
      atEnd(t, () => sent.destroy());
      const [response] = await once(sent, "response");
      sent.on("error", () => {});
      unread.push(response);
      bytes += Number(response.headers["content-length"]);
    }
    await assert.rejects(json(unread[0]));
    assert.equal((await json(unread.at(-1))).results.length, 10_000);
  });

  test("a client that never reads its replies is closed, and others play on", async (t) => {
    const server = await startServer(t);
    const [deaf, player] = [await join(t, server), await join(t, server)];
    deaf.ws.pause();
    await until(async () => {
      for (let i = 0; i < 200; i++) deaf.send({ type: "?", id: "x".repeat(60) });
      return (await metric(server, "viewers")) === 1;
    });
    assert.equal((await player.command({ type: "drop" })).type, "ack");
  });
});

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { connect } from "../../clients/js/dist/index.js";
import { startProxy } from "../support/proxy.mjs";
import { atEnd, HOST_TOKEN, ROOT, runProgram, startServer, until } from "../support/server.mjs";

async function runCase(name, server) {
  const script = `${ROOT}/tests/e2e/network_cases.py`;
  const args = [script, name, server.socketUrl, HOST_TOKEN, server.child.pid];
  const { status, stderr } = await runProgram("/usr/bin/python3", args);
  assert.equal(status, 0, stderr);
}

describe("network cases", { concurrency: true }, () => {
  for (const [name, outcome] of Object.entries({
    slow_reader: "a viewer that stops reading gets every result and no backlog",
    idle_world: "a paused world sends only heartbeats, and a keyframe to a joiner",
    names: "huge and broken names are refused, and others stay text",
    bad_messages: "each bad message gets a coded error, and the socket goes on",
  })) {
    test(outcome, async (t) => runCase(name, await startServer(t)));
  }

  test("a stop signal closes sockets with 1001, and falling balls land after it", async (t) => {
    const server = await startServer(t);
    await runCase("stop_signal", server);
    assert.equal(await server.exited, 0);
    const restarted = await server.restart();
    await until(async () => (await restarted.api("api/results")).body.results.length === 10);
  });

  test("a client replaces a dead socket, and gets the result that it missed", async (t) => {
    const link = await startProxy(t, await startServer(t));
    const client = await connect(link.url);
    atEnd(t, () => client.close());
    const player = client.player.id;
    const { landing } = await client.drop({});
    link.silence();
    assert.equal((await landing).player, player);
    assert.equal(client.player.id, player);
  });
});

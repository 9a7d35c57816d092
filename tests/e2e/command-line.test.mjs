import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ballworld, HOST_TOKEN, startGateway, tempFolder } from "../support/server.mjs";

test("help has examples, and the version is one line", async () => {
  const help = await ballworld(["--help"]);
  assert.equal(help.status, 0);
  assert.match(help.stdout, /Examples:\n +ballworld serve/);
  assert.match((await ballworld(["serve", "--help"])).stdout, /BALLWORLD_LISTEN/);
  assert.match((await ballworld(["--version"])).stdout, /^ballworld \d+\.\d+\.\d+\n$/);
});

test("bad usage exits with 2 and one line that names the cause", async (t) => {
  const data = join(tempFolder(t), "data");
  const env = { ...process.env, BALLWORLD_DATA: data, BALLWORLD_LISTEN: "127.0.0.1:0" };
  for (const [args, cause, variables] of [
    [[], /subcommand/],
    [["dance"], /dance/],
    [["serve", "--sene", "pit"], /--sene/],
    [["serve", "--scene", "nowhere"], /nowhere/],
    [["serve", "--seed", "-1"], /--seed/],
    [["serve", "--seed", "99999999999999999999999"], /--seed/],
    [["serve", "--snapshot-rate", "7"], /--snapshot-rate/],
    [["serve"], /--snapshot-rate/, { BALLWORLD_SNAPSHOT_RATE: "7" }],
    [["serve", "--host-token", "小球"], /--host-token/],
    [["serve"], /--host-token/, { BALLWORLD_HOST_TOKEN: `${HOST_TOKEN}\r` }],
    [["serve", "--log-level", "loud"], /--log-level/],
    [["simulate", "pit"], /--ticks/],
    [["edge"], /--nats/],
  ]) {
    const options = { env: { ...env, ...variables }, timeout: 60_000 };
    const { status, stdout, stderr } = await ballworld(args, options);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, args.join(" "));
    assert.match(stderr, /^ballworld: .+\n$/);
    assert.match(stderr, cause);
  }
});

test("options come from the environment, and the command line wins", async (t) => {
  const env = {
    BALLWORLD_LISTEN: "127.0.0.1:0",
    BALLWORLD_DATA: join(tempFolder(t), "data"),
    BALLWORLD_SCENE: "pit",
    BALLWORLD_HOST_TOKEN: HOST_TOKEN,
    BALLWORLD_LOG_FORMAT: "json",
  };
  const server = await startGateway(t, ["serve", "--scene", "galton"], { env });
  const { zones } = (await server.api("api/state")).body;
  assert.deepEqual(
    zones.map(({ name }) => name),
    ["galton"],
  );
  assert.equal((await server.host({ type: "pause" })).type, "ack");
  assert.equal(await server.stop("SIGINT"), 0);

  const lines = server.stderr.trimEnd().split("\n").map(JSON.parse);
  assert.ok(lines.some(({ level, message }) => level === "info" && message === "stopping"));
  assert.ok(lines.every(({ time }) => Date.parse(time) > 0));

  const quiet = await startGateway(t, ["serve", "--log-level", "error"], { env });
  assert.equal(await quiet.stop(), 0);
  assert.equal(quiet.stderr, "");
});

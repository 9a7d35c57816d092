import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { allResults } from "../support/results.mjs";
import {
  BIN,
  ballworld,
  HOST_TOKEN,
  startProgram,
  startServer,
  tempFolder,
  until,
} from "../support/server.mjs";
import { join } from "../support/socket.mjs";

function contents(folder) {
  return readdirSync(folder).map((name) => [name, readFileSync(joinPath(folder, name), "base64")]);
}

async function assertRefusedUntouched(data, cause) {
  const before = contents(data);
  const args = ["serve", "--listen", "127.0.0.1:0", "--data", data];
  const { status, stderr } = await ballworld(args, { timeout: 60_000 });
  assert.equal(status, 2);
  assert.match(stderr, cause);
  assert.equal(stderr.trim().split("\n").length, 1);
  assert.ok(JSON.stringify(contents(data)) === JSON.stringify(before), "the folder has changed");
}

const FORMAT_OFFSET = 60; // of `user_version`, in SQLite's header

test("a newer format or a damaged file is refused and left untouched", async (t) => {
  const server = await startServer(t);
  await server.stop();
  const file = joinPath(server.data, "ballworld.db");
  const whole = readFileSync(file);
  const newer = Buffer.from(whole);
  newer.writeUInt32BE(99, FORMAT_OFFSET);
  for (const [bytes, cause] of [
    [newer, /format 99.*newer/],
    [Buffer.alloc(0), /damaged/],
    [Buffer.from("not a database".repeat(99)), /damaged/],
    [whole.subarray(0, whole.length / 2), /damaged/],
    [Buffer.from(whole).fill(0xa5, 4096 * 4, 4096 * 5), /damaged/],
  ]) {
    writeFileSync(file, bytes);
    await assertRefusedUntouched(server.data, cause);
  }

  // After a crash there is a log too, which an ordinary open would fold in.
  writeFileSync(file, whole);
  await (await server.restart()).stop("SIGKILL");
  writeFileSync(file, Buffer.from(whole).fill(0xa5, 4096 * 4, 4096 * 8));
  await assertRefusedUntouched(server.data, /damaged/);
});

test("a folder in use is refused, is private, and is not changed by viewers", async (t) => {
  const server = await startServer(t);
  await assertRefusedUntouched(server.data, /in use/);
  for (const name of [".", ...readdirSync(server.data)]) {
    assert.equal(statSync(joinPath(server.data, name)).mode & 0o077, 0, name);
  }

  const stored = () => contents(server.data).filter(([name]) => !name.endsWith("-shm"));
  const before = stored();
  await Promise.all(Array.from({ length: 20 }, () => join(t, server, { name: "Table 4" })));
  await until(async () => (await server.api("api/state")).body.viewers === 20);
  assert.ok(JSON.stringify(stored()) === JSON.stringify(before), "the folder has changed");
});

test("a backup taken in mid-fall is a data folder that goes on", async (t) => {
  const server = await startServer(t, { scene: "plinko" });
  const player = await join(t, server);
  const { balls } = await player.command({ type: "drop", count: 30 });
  const data = joinPath(tempFolder(t), "copy");
  assert.equal((await ballworld(["backup", data, "--data", server.data])).status, 0);
  assert.equal(statSync(joinPath(data, "ballworld.db")).mode & 0o077, 0);
  assert.match((await ballworld(["backup", data, "--data", server.data])).stderr, /not an empty/);

  const copy = await join(t, await startServer(t, { data }), { since: 0 });
  await until(() => copy.events.length === balls.length && player.events.length === balls.length);
  const falls = (events) => events.map(({ ball, slot, tick }) => [ball, slot, tick]);
  assert.deepEqual(falls(copy.events), falls(await allResults(server)));
});

test("a restored backup reuses no player's id, and replays no other history", async (t) => {
  const server = await startServer(t, { scene: "galton" });
  const early = (await join(t, server)).welcome;
  const data = joinPath(tempFolder(t), "copy");
  await ballworld(["backup", data, "--data", server.data]);
  await server.stop();
  const late = (await join(t, await server.restart())).welcome;

  const copy = await startServer(t, { data });
  assert.notEqual((await join(t, copy)).welcome.player.id, late.player.id);
  const back = await join(t, copy, { token: early.token, since: 0, world: early.world });
  assert.equal(back.welcome.player.id, early.player.id);
  assert.notEqual(back.welcome.world, early.world);
  assert.equal((await back.waitFor("error")).code, "resync");
});

test("the host link goes to a terminal and to host-link, and nowhere else", async (t) => {
  const server = await startServer(t);
  await until(() => /ballworld host-link/.test(server.stderr));
  assert.ok(!(server.stdout + server.stderr).includes(HOST_TOKEN));
  const link = async (data) => (await ballworld(["host-link", "--data", data])).stdout.trim();
  assert.equal(await link(server.data), `${server.url}host#token=${HOST_TOKEN}`);
  assert.equal((await ballworld(["host-link", "--data", tempFolder(t)])).status, 2);

  const data = tempFolder(t);
  const tokens = [];
  for (let start = 0; start < 2; start++) {
    const command = `exec '${BIN}/ballworld' serve --listen 127.0.0.1:0 --data '${data}'`;
    const terminal = startProgram(t, "script", ["-qec", command, "/dev/null"]);
    const [printed, token] = await until(() => terminal.stdout.match(/http\S+#token=(\w+)(?=\s)/));
    assert.equal(await link(data), printed);
    tokens.push(token);
    terminal.child.stdin.write("\x03");
    assert.equal(await terminal.exited, 0);
  }
  assert.equal(tokens[0], tokens[1]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Api, SnapshotDecoder } from "../../clients/js/dist/index.js";
import { ROOT, runProgram } from "../support/server.mjs";

const file = join(ROOT, "protocol/examples/snapshots.json");
const { stream, malformed } = JSON.parse(readFileSync(file));

function columnsOf({ zone, roster, positions, velocities, meeting, pegHits }) {
  const column = (read) => Array.from(roster.ids, (_, i) => read(i));
  const balls = {
    id: [...roster.ids],
    x: column((i) => positions[2 * i]),
    y: column((i) => positions[2 * i + 1]),
    radius: [...roster.radii],
    color: column((i) => `#${roster.colors.subarray(4 * i, 4 * i + 3).toHex()}`),
    player: [...roster.owners],
    meeting: column((i) => meeting?.[i] === 1),
    ...(velocities && {
      vx: column((i) => velocities[2 * i]),
      vy: column((i) => velocities[2 * i + 1]),
    }),
  };
  return { zone, peg_hits: [...pegHits], ...(roster.ids.length > 0 && balls) };
}

test("the example stream decodes, and earlier frames stay as they were", () => {
  const decoder = new SnapshotDecoder();
  const decoded = stream.map(({ hex }) => decoder.decode(Uint8Array.fromHex(hex)));
  for (const [index, { about, tick, zones }] of stream.entries()) {
    assert.equal(decoded[index].tick, tick, about);
    assert.deepEqual(decoded[index].frames.map(columnsOf), zones, about);
  }
});

const varint = (n) => (n < 128 ? [n] : [128 + (n % 128), ...varint(Math.floor(n / 128))]);
const rising = (values) => [values.length, ...values.map((n, i) => n - (values[i - 1] ?? -1) - 1)];

test("balls that come and go anywhere in the list keep their own values", () => {
  let seed = 1;
  const chance = (share) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647 < share;
  };
  const decoder = new SnapshotDecoder();
  const everyId = Array.from({ length: 300 }, (_, id) => id);
  const checks = [];
  let balls = [];
  for (let tick = 0; tick < 100; tick++) {
    const removed = [...balls.keys()].filter(() => chance([0, 0.05, 0.5, 0.97][tick % 4]));
    balls = balls.filter((_, index) => !removed.includes(index));
    const taken = new Set(balls.map(({ id }) => id));
    const added = everyId.filter((id) => !taken.has(id) && chance([0.9, 0, 0.02][tick % 3]));
    // Radius, colour and owner; then x, y and their steps, which zigzag order doubles.
    const columns = [64, 1, 3, 8, 16, 8, 0].flatMap((scale) => added.map((id) => scale * id));
    const body = [...rising(removed), 0, ...rising(added), ...columns, 0, 0].flatMap(varint);
    const message = [1, tick, 0, tick === 0 ? 1 : 0, ...varint(body.length), ...body];
    balls = [...balls, ...added.map((id) => ({ id, since: tick }))].sort((a, b) => a.id - b.id);
    const wanted = balls.map(({ id, since }) => {
      return [id, id, id % 256, 3 * id, id * (1 + tick - since), 2 * id];
    });
    checks.push({ frame: decoder.decode(Uint8Array.from(message)).frames[0], wanted });
  }
  for (const { frame, wanted } of checks) {
    const { ids, radii, colors, owners } = frame.roster;
    const got = Array.from(ids, (id, i) => {
      const position = frame.positions.subarray(2 * i, 2 * i + 2);
      return [id, radii[i], colors[4 * i + 2], owners[i], ...position];
    });
    assert.deepEqual(got, wanted);
  }
});

test("the malformed examples are refused", () => {
  for (const { about, hex } of malformed) {
    assert.throws(() => new SnapshotDecoder().decode(Uint8Array.fromHex(hex)), Error, about);
  }
});

test("the Python decoder reads the example stream", async () => {
  const script = `
import json, sys, snapshots
zones = {}
for example in json.load(open(sys.argv[1]))["stream"]:
    assert snapshots.decode(bytes.fromhex(example["hex"]), zones) == example["tick"]
    for want in example["zones"]:
        zone = zones[want["zone"]]
        got = {"zone": want["zone"], "peg_hits": zone.peg_hits}
        for ball in zone.balls:
            fields = vars(ball) | {"color": f"#{ball.color:06x}"} | dict(zip(["vx", "vy"], ball.velocity or []))
            for key in fields.keys() - {"step_x", "step_y", "velocity"}:
                got.setdefault(key, []).append(fields[key])
        assert got == want, (got, want)
    print(example["about"])`;
  const cwd = join(ROOT, "clients/examples");
  const { stdout, stderr } = await runProgram("/usr/bin/python3", ["-c", script, file], { cwd });
  assert.deepEqual(
    stdout.trim().split("\n"),
    stream.map(({ about }) => about),
    stderr,
  );
});

test("any form of a server's link leads to its folder", () => {
  for (const link of [
    "https://a.test/plinko",
    "https://a.test/plinko/?x#y",
    "wss://a.test/plinko/ws",
  ]) {
    assert.equal(new Api(link).base.href, "https://a.test/plinko/");
  }
  assert.equal(new Api("ws://a.test:8080").base.href, "http://a.test:8080/");
});

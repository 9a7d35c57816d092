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
    color: column((i) => `#${Buffer.from(roster.colors).toString("hex", 4 * i, 4 * i + 3)}`),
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
  const decoded = stream.map(({ hex }) => decoder.decode(Buffer.from(hex, "hex")));
  for (const [index, { about, tick, zones }] of stream.entries()) {
    assert.equal(decoded[index].tick, tick, about);
    assert.deepEqual(decoded[index].frames.map(columnsOf), zones, about);
  }
});

test("the malformed examples are refused", () => {
  for (const { about, hex } of malformed) {
    assert.throws(() => new SnapshotDecoder().decode(Buffer.from(hex, "hex")), Error, about);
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

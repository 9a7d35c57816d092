import assert from "node:assert/strict";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { BIN, ballworld, ROOT, runProgram, tempFolder } from "../support/server.mjs";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");

async function result(args) {
  const { status, stdout, stderr } = await ballworld(args);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return JSON.parse(stdout);
}

function sceneFile(t, text) {
  const file = join(tempFolder(t), "scene.json");
  writeFileSync(file, text);
  return file;
}

test("every built-in scene suits the schema, and runs by name as it does from its file", async () => {
  const valid = new Ajv().compile(JSON.parse(read("protocol/schema/scene.schema.json")));
  const files = globSync("*.json", { cwd: join(ROOT, "server/scenes") });
  assert.equal(files.length, 7);
  for (const file of files) {
    const scene = JSON.parse(read("server/scenes", file));
    assert.ok(valid(scene), JSON.stringify(valid.errors));
    const named = await result(["simulate", scene.name, "--ticks", "2"]);
    const path = join(ROOT, "server/scenes", file);
    const loaded = await result(["simulate", path, "--ticks", "1", "--warmup", "1", "--no-simd"]);
    assert.equal(loaded.hash, named.hash);
  }
  const zone = { name: "a", rule: "spring", width: 100, height: 100 };
  assert.ok(!valid({ zones: [{ ...zone, gravity: 1 }] }));
  assert.ok(!valid({ zones: [{ ...zone, bownce: 1 }] }));
});

test("simulate prints the balls of a scene file", async (t) => {
  const balls = [{ x: 50, y: 50, vx: 120, radius: 5 }];
  const zones = [{ name: 'a "box"', rule: "solid", width: 400, height: 400, balls }];
  const file = sceneFile(t, JSON.stringify({ zones }));
  const printed = await result(["simulate", file, "--ticks", "30", "--balls"]);
  assert.equal(printed.ticks, 30);
  assert.match(printed.hash, /^[0-9a-f]{16}$/);
  const [{ x, ...ball }] = printed.zones[0].balls;
  assert.ok(Math.abs(x - 110) < 0.01);
  assert.deepEqual(ball, { id: 1, y: 50, vx: 120, vy: 0, radius: 5, meeting: false });
  assert.equal(printed.zones[0].name, 'a "box"');
});

test("odds prints the same counts as JSON and as a histogram", async () => {
  const args = ["odds", "arcade", "--drops", "500", "--x", "80"];
  const { drops, slots, x, expected_points } = await result([...args, "--json"]);
  assert.deepEqual([drops, slots.reduce((a, b) => a + b), x], [500, 500, 80]);
  const { stdout } = await ballworld(args);
  assert.match(stdout, new RegExp(`^ +0 +100 +${slots[0]} .*#+ +Star$`, "m"));
  assert.ok(stdout.includes(`Expected points: ${expected_points.value.toFixed(2)}`));
});

test("a bad scene or aim exits with 2 and one line that names the cause", async (t) => {
  for (const [args, cause] of [
    [["simulate", "arcde", "--ticks", "1"], /No such file.*arcade/],
    [["simulate", tempFolder(t), "--ticks", "1"], /directory/],
    [["simulate", sceneFile(t, "{\n\n]"), "--ticks", "1"], /line 3/],
    [["odds", sceneFile(t, '{"zones": [{"rul": 1}]}')], /zones\[0\]\.rul: unknown key/],
    [["odds", "pit"], /no board/],
    [["odds", "plinko", "--x", "900"], /from 0 to 300/],
  ]) {
    const { status, stdout, stderr } = await ballworld(args);
    assert.deepEqual([status, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
    assert.match(stderr, cause);
  }
});

test("the scene in the manual runs", async (t) => {
  const [, text] = read("docs/scenes.md").match(/```jsonc\n(.*?)```/s);
  const { zones } = await result(["simulate", sceneFile(t, text), "--ticks", "60"]);
  assert.equal(zones.length, 2);
});

test("an outside project steps a world through the installed CMake package", async (t) => {
  const folder = tempFolder(t);
  const [built, prefix, outside] = [join(BIN, ".."), join(folder, "usr"), join(folder, "build")];
  // A sanitized library links only with the compiler and flags that built it.
  const settings = readFileSync(join(built, "CMakeCache.txt"), "utf8")
    .match(/^CMAKE_(CXX_COMPILER|CXX_FLAGS_RELEASE|BUILD_TYPE):.*/gm)
    .map((setting) => `-D${setting}`);
  const source = join(ROOT, "tests/sim/package");
  for (const args of [
    ["--install", built, "--component", "library", "--prefix", prefix],
    ["-GNinja", "-S", source, "-B", outside, `-DCMAKE_PREFIX_PATH=${prefix}`, ...settings],
    ["--build", outside],
  ]) {
    const { status, stdout, stderr } = await runProgram("cmake", args);
    assert.equal(status, 0, stdout + stderr);
  }
  const { stdout } = await runProgram(join(outside, "outside"), []);
  assert.ok(Math.abs(Number(stdout) - 160) < 0.01, stdout);
  assert.ok(read("docs/scenes.md").includes(read("tests/sim/package/main.cc")));
});

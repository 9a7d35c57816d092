import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { Encoder, schema, t } from "@colyseus/schema";
import { Playback, SnapshotDecoder } from "../../../clients/js/dist/index.js";
import { BIN } from "../../support/server.mjs";

const SCENES = ["gas", "plinko", "asleep", "churn"];
/** Above this the peers take minutes, and a pile takes as long to fall asleep. */
const MAX_COMPARED_BALLS = 10_000;
const TICK_MS = 1000 / 60;

function record(scene, balls) {
  const program = join(BIN, "ballworld-bench-stream");
  const output = execFileSync(program, [scene, balls], { maxBuffer: 2 ** 31 });
  const parts = [];
  for (let at = 0; at < output.length; at += 4 + parts.at(-1).length) {
    parts.push(new Uint8Array(output.subarray(at + 4, at + 4 + output.readUInt32LE(at))));
  }
  const encodeNs = Number(Buffer.from(parts.shift()));
  const snapshots = [];
  while (parts.length > 0) {
    const [message, x, y] = parts.splice(0, 3);
    snapshots.push({ message, x: new Float32Array(x.buffer), y: new Float32Array(y.buffer) });
  }
  return { encodeNs, snapshots };
}

/** Bytes a ball, WebSocket framing included, over every snapshot after the keyframe. */
function bytesPerBall(snapshots, encode) {
  const framed = (size) => size + (size < 126 ? 2 : size < 65_536 ? 4 : 10);
  const sizes = snapshots.map((snapshot) => framed(encode(snapshot).length)).slice(1);
  return sizes.reduce((a, b) => a + b) / sizes.length / snapshots[0].x.length;
}

function worstError(snapshots) {
  const decoder = new SnapshotDecoder();
  let worst = 0;
  for (const { message, x, y } of snapshots) {
    const { positions } = decoder.decode(message).frames[0];
    for (let i = 0; i < x.length; i++) {
      worst = Math.max(
        worst,
        Math.abs(positions[2 * i] - x[i]),
        Math.abs(positions[2 * i + 1] - y[i]),
      );
    }
  }
  return worst;
}

/** CPU ms a snapshot, garbage collection included: the median of five passes. */
function timeClient(snapshots, scene, { prepare }) {
  const geometry = { pegs: [], slots: [{ y: 1280 }], mouth: { y: 10 } };
  const zones = [{ name: scene, board: { recycle: scene === "plinko" }, geometry }];
  const [keyframe, ...rest] = snapshots;
  const passes = Array.from({ length: 5 }, () => {
    const decoder = new SnapshotDecoder();
    const playback = new Playback({ zones });
    decoder.decode(keyframe.message);
    const began = process.cpuUsage();
    for (const { message } of rest) {
      const { tick, frames } = decoder.decode(message);
      if (!prepare) continue;
      playback.push(tick, frames, tick * TICK_MS, TICK_MS);
      playback.view(tick * TICK_MS);
    }
    const { user, system } = process.cpuUsage(began);
    return (user + system) / 1000 / rest.length;
  });
  return passes.sort((a, b) => a - b)[2];
}

/** Colyseus's smallest form: an array of balls with two 16-bit fields, sent only on change. */
function colyseusEncoder(snapshots) {
  const field = (axis) =>
    t.quantized({ min: 0, max: Math.max(...snapshots.map((each) => Math.max(...each[axis]))) });
  const Ball = schema({ x: field("x"), y: field("y") }, "Ball");
  const state = new (schema({ balls: t.array(Ball) }, "State"))();
  Encoder.BUFFER_SIZE = 64 * MAX_COMPARED_BALLS;
  const encoder = new Encoder(state);
  for (const _ of snapshots[0].x) state.balls.push(new Ball());
  return ({ x, y }) => {
    state.balls.forEach((ball, i) => {
      ball.x = x[i];
      ball.y = y[i];
    });
    const patch = encoder.encode();
    encoder.discardChanges();
    return patch;
  };
}

function deflatedJson({ x, y }) {
  const tenths = (value) => Math.round(10 * value) / 10;
  return deflateRawSync(
    JSON.stringify(Array.from(x, (_, id) => ({ id, x: tenths(x[id]), y: tenths(y[id]) }))),
  );
}

const print = (cells) => console.log(cells.map((cell) => String(cell).padStart(10)).join(""));

console.log("Snapshots at 30 Hz: bytes a ball, worst error in units, and CPU time");
print([
  "scene",
  "balls",
  "bytes",
  "Colyseus",
  "JSON, zip",
  "keyframe",
  "error",
  "encode ns",
  "decode ms",
  "+ view ms",
]);
for (const balls of process.argv.length > 2 ? process.argv.slice(2) : [100, 10_000, 100_000]) {
  for (const scene of SCENES) {
    const small = balls <= MAX_COMPARED_BALLS;
    if (scene === "asleep" && !small) continue;
    const { encodeNs, snapshots } = record(scene, balls);
    const compared = small && scene !== "churn";
    print([
      scene,
      balls,
      bytesPerBall(snapshots, ({ message }) => message).toFixed(3),
      compared ? bytesPerBall(snapshots, colyseusEncoder(snapshots)).toFixed(3) : "-",
      compared ? bytesPerBall(snapshots, deflatedJson).toFixed(3) : "-",
      (snapshots[0].message.length / balls).toFixed(1),
      worstError(snapshots).toFixed(3),
      encodeNs.toFixed(1),
      timeClient(snapshots, scene, { prepare: false }).toFixed(3),
      timeClient(snapshots, scene, { prepare: true }).toFixed(3),
    ]);
  }
}

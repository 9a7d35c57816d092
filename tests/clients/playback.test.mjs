import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../../clients/js/dist/index.js";

const TICK_MS = 1000 / 60;
const FRAME_MS = 1000 / 144;

function playbackOf({ pegs = [], ...zone } = {}) {
  const geometry = { pegs, walls: [], slots: [{ y: 450 }], mouth: { y: 10 } };
  const zones = ["a", "b"].map((name) => ({
    name,
    width: 500,
    height: 500,
    radius: [5, 5],
    geometry,
    ...zone,
  }));
  return new Playback({ name: "test", zones });
}

/** `balls` maps ids to `[x, y]`. */
function frameOf(balls, { zone = 0, pegHits = [] } = {}) {
  const ids = Float64Array.from(Object.keys(balls));
  const roster = { ids, owners: ids, radii: new Float32Array(ids.length).fill(5) };
  return { zone, roster, positions: Float32Array.from(Object.values(balls).flat()), pegHits };
}

/** Snapshots of a ball whose x is the tick, each arriving `lateness(ms)` late but in order. */
function glide({ seconds, every = 2, tickMs = TICK_MS, lateness = () => 0, frame }) {
  const arrivals = [];
  for (let tick = 0, at = 0; tick * tickMs < seconds * 1000; tick += every) {
    at = Math.max(at, tick * tickMs + lateness(tick * tickMs));
    arrivals.push({ at, tick, tickMs, frames: [frame?.(tick) ?? frameOf({ 1: [tick, 0] })] });
  }
  return arrivals;
}

/** What is drawn in each frame until `endMs`. */
function draw(playback, arrivals, endMs, drawing = () => true) {
  const drawn = [];
  let newest = 0;
  for (let now = 0, next = 0; now < endMs; now += FRAME_MS) {
    for (; arrivals[next]?.at <= now; next++) {
      const { tick, frames, at, tickMs } = arrivals[next];
      playback.push(tick, frames, at, tickMs);
      newest = tick;
    }
    const view = drawing(now) ? playback.view(now) : null;
    const zone = view?.zones.get("a");
    if (zone)
      drawn.push({ ...view, ...zone, now, newest, x: zone.positions[0], y: zone.positions[1] });
  }
  return drawn;
}

/** The speed in each frame after `fromMs`, where 1 is true speed. */
function ratesOf(drawn, fromMs, tickMs = TICK_MS) {
  const later = drawn.filter(({ now }) => now >= fromMs);
  assert.ok(later.length > 100);
  return later.slice(1).map(({ x }, i) => ((x - later[i].x) * tickMs) / FRAME_MS);
}

function assertWithin(values, min, max) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  assert.ok(least >= min && most <= max, `${least} to ${most}`);
}

function seeded(seed) {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

test("motion is even at every snapshot rate and in slow motion, with little delay", () => {
  for (const [every, tickMs] of [
    [1, TICK_MS],
    [2, TICK_MS],
    [12, TICK_MS],
    [1, TICK_MS / 0.05],
  ]) {
    const drawn = draw(playbackOf(), glide({ seconds: 6, every, tickMs }), 5500);
    assertWithin(ratesOf(drawn, 3000, tickMs), 0.99, 1.01);
    assert.ok(drawn.at(-1).delayMs <= every * tickMs + 15);
  }
});

test("the delay grows to hide jitter, and shrinks when it ends", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed * 7919);
    const lateness = (ms) => (ms < 10_000 ? 200 * random() : 0);
    const drawn = draw(playbackOf(), glide({ seconds: 18, lateness }), 17_000);
    assertWithin(ratesOf(drawn, 0), 0, 1.16);
    const settled = ratesOf(drawn, 3000);
    assert.ok(settled.filter((rate) => rate < 0.8).length < settled.length / 100, `seed ${seed}`);
    assert.ok(drawn.every(({ x, newest }) => x <= newest));
    assert.ok(drawn.at(-1).delayMs < 50);
  }
});

test("through a stall a ball waits, and afterwards is soon current", () => {
  const lateness = (ms) => (ms > 1000 && ms < 4000 ? 4000 - ms : 0);
  const drawn = draw(playbackOf(), glide({ seconds: 13, lateness }), 12_500);
  assertWithin(ratesOf(drawn, 0), 0, Infinity);
  const stalled = drawn.filter(({ now }) => now > 1200 && now < 3900);
  assert.ok(stalled.every(({ x, newest, changed }) => x === newest && !changed));
  assert.ok(drawn.find(({ now }) => now > 4100).delayMs < 850);
  assert.ok(drawn.at(-1).delayMs < 50);
});

test("after minutes without drawing, the first frame is current and has no old effects", () => {
  const frame = (tick) => frameOf({ [tick + 1]: [tick, 0] }, { pegHits: [tick] });
  const arrivals = glide({ seconds: 361, frame });
  const drawn = draw(playbackOf(), arrivals, 360_100, (now) => now < 500 || now > 360_000);
  const back = drawn.find(({ now }) => now > 500);
  assert.ok(back.newest - back.x <= 4);
  assert.ok(back.pegHits.length > 0 && back.pegHits.every((tick) => tick > back.newest - 30));
  assert.ok(back.departed.length <= 15);
});

test("a pause shows its last tick, a step the next, and an edit at once", () => {
  const arrivals = glide({ seconds: 1 });
  const last = arrivals.at(-1).tick;
  const next = (at, balls) => ({ at, tick: last + 1, tickMs: TICK_MS, frames: [frameOf(balls)] });
  arrivals.push(next(3000, { 1: [last + 1, 0] }), next(5000, {}));
  const drawn = draw(playbackOf(), arrivals, 5100);
  const at = (ms) => drawn.find(({ now }) => now >= ms);
  assert.deepEqual([at(2900).x, at(2900).playing], [last, false]);
  assert.equal(at(3060).x, last + 1);
  assert.equal(at(5000).count, 0);
});

test("each peg hit and departure is told once, and a recycled ball jumps", () => {
  const frame = (tick) =>
    frameOf(
      { 1: [50, tick < 30 ? 460 : 10], ...(tick < 40 && { 2: [70, 80] }) },
      { pegHits: [tick] },
    );
  const arrivals = glide({ seconds: 1, frame });
  const drawn = draw(playbackOf({ board: { recycle: true } }), arrivals, 1200);
  assert.deepEqual(new Set(drawn.map(({ y }) => y)), new Set([460, 10]));
  assert.deepEqual(
    drawn.flatMap(({ pegHits }) => pegHits),
    arrivals.slice(1).map(({ tick }) => tick),
  );
  assert.deepEqual(
    drawn.flatMap(({ departed }) => departed),
    [
      { id: 1, owner: 1, x: 50, y: 460 },
      { id: 2, owner: 2, x: 70, y: 80 },
    ],
  );
});

test("between sparse snapshots a ball goes round a peg, or jumps", () => {
  const pegs = [{ x: 100, y: 100, radius: 4 }];
  for (const [every, smooth] of [
    [8, true],
    [30, false],
  ]) {
    const frame = (tick) => frameOf({ 1: [104, tick < 120 ? 85 : 115] });
    const drawn = draw(playbackOf({ pegs }), glide({ seconds: 3, every, frame }), 3000);
    assertWithin(
      drawn.map(({ x, y }) => Math.hypot(x - 100, y - 100)),
      8.99,
      16,
    );
    assert.equal(
      drawn.some(({ y }) => y > 86 && y < 114),
      smooth,
    );
  }
});

test("a tick that goes back, or an interruption, starts afresh; unchosen zones go", () => {
  const playback = playbackOf();
  const push = (tick, now) =>
    playback.push(
      tick,
      [0, 1].map((zone) => frameOf({ 1: [tick, 0] }, { zone })),
      now,
      TICK_MS,
    );
  push(500, 0);
  push(100, 10);
  assert.equal(playback.view(11).tick, 100);
  playback.interrupt();
  push(110, 20);
  assert.equal(playback.view(21).tick, 110);
  playback.choose(["b"]);
  const { zones, changed } = playback.view(22);
  assert.deepEqual([[...zones.keys()], changed], [["b"], true]);
});

import { setTimeout as delay } from "node:timers/promises";
import { scoped } from "../../support/bench.mjs";
import { launchBrowser, openPage } from "../../support/browser.mjs";
import { serveZones } from "../../support/player-page.mjs";
import { until } from "../../support/server.mjs";

const WARM_UP_MS = 2000;
const TIMED_MS = 5000;
const TARGET_MS = 8;
/** The mean area of balls of radius 3 to 6, and the share of the box that they cover. */
const BALL_AREA = 21 * Math.PI;
const COVER = 0.2;

/** Runs in the page, and marks where its snapshot and frame callbacks begin and end. */
function instrument() {
  const timed = (kind, run) =>
    function (...args) {
      console.timeStamp("begin");
      run.apply(this, args);
      console.timeStamp(typeof args[0].data === "string" ? "text" : kind);
    };
  const { requestAnimationFrame: request } = window;
  window.requestAnimationFrame = (run) => request(timed("frame", run));
  WebSocket.prototype.addEventListener = function (type, run) {
    const listener = type === "message" ? timed("snapshot", run) : run;
    EventTarget.prototype.addEventListener.call(this, type, listener);
  };
  // Without a graphics card the drawing itself would starve the script. Uploads still happen.
  WebGL2RenderingContext.prototype.drawArrays = (_mode, _first, vertices) => {
    window.balls = vertices / 6;
  };
}

const quantile = (times, share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)];

/** The thread's CPU time in each callback, in ms by kind, which other programs cannot inflate. */
function timesIn(trace) {
  const times = { snapshot: [], frame: [], text: [] };
  const marks = JSON.parse(trace).traceEvents.filter(({ name }) => name === "TimeStamp");
  marks.sort((a, b) => a.tts - b.tts);
  for (let at = 1; at < marks.length; at++) {
    times[marks[at].args.data.message]?.push((marks[at].tts - marks[at - 1].tts) / 1000);
  }
  return times;
}

async function measure(scope, count) {
  const side = Math.ceil(Math.sqrt((count * BALL_AREA) / COVER));
  const gas = { name: "gas", rule: "solid", width: side, height: side, restitution: 1, count };
  const server = await serveZones(scope, [{ ...gas, radius: [3, 6], speed: [100, 300] }]);
  const browser = await launchBrowser(scope);
  const page = await openPage(browser, server.url, {
    viewport: { width: 960, height: 540 },
    before: (opening) => opening.addInitScript(instrument),
  });
  await until(async () => (await page.evaluate("window.balls")) === count);
  await delay(WARM_UP_MS);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await delay(TIMED_MS);
  const { snapshot, frame } = timesIn(await browser.stopTracing());
  const both = (share) => quantile(snapshot, share) + quantile(frame, share);
  const figures = [quantile(snapshot, 0.5), quantile(frame, 0.5), both(0.5), both(0.9)];
  return [count, snapshot.length, frame.length, ...figures.map((ms) => ms.toFixed(1))];
}

const print = (cells) => console.log(cells.map((cell) => String(cell).padStart(11)).join(""));
const counts =
  process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];
console.log(`Median CPU ms of script; the target for both is ${TARGET_MS} at 100,000 balls.`);
print(["balls", "snapshots", "frames", "decode", "prepare", "both", "both p90"]);
for (const count of counts) print(await scoped((scope) => measure(scope, count)));

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openPage } from "./browser.mjs";
import { startServer, tempFolder, until } from "./server.mjs";

export const LAPTOP = { viewport: { width: 960, height: 540 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

export function serveZones(t, zones, options) {
  const scene = join(tempFolder(t), "scene.json");
  writeFileSync(scene, JSON.stringify({ zones }));
  return startServer(t, { scene, ...options });
}

/** Runs in the page: keeps the ball positions that each zone has handed to WebGL, frame by frame. */
function recordFrames() {
  const { texSubImage2D } = WebGL2RenderingContext.prototype;
  const { drawArrays } = WebGL2RenderingContext.prototype;
  let positions = [];
  window.drawn = {};
  WebGL2RenderingContext.prototype.texSubImage2D = function (...args) {
    const [, , , , count, , format, , values] = args;
    if (format === this.RG) positions = Array.from(values.subarray(0, 2 * count));
    return texSubImage2D.apply(this, args);
  };
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    const { zone } = this.canvas.closest("[data-zone]").dataset;
    window.drawn[zone] ??= [];
    if (positions.length > 0) window.drawn[zone].push(positions);
    positions = [];
    return drawArrays.apply(this, args);
  };
}

/** The player's page, once it is live. `sent` and `received` gather its socket's messages. */
export async function openPlayer(browser, url, { before, ...options } = {}) {
  const traffic = { sent: [], received: [], snapshots: 0 };
  const page = await openPage(browser, url, {
    ...LAPTOP,
    ...options,
    async before(opening) {
      opening.on("websocket", (socket) => {
        socket.on("framesent", ({ payload }) => traffic.sent.push(JSON.parse(payload)));
        socket.on("framereceived", ({ payload }) => {
          if (typeof payload === "string") traffic.received.push(JSON.parse(payload));
          else traffic.snapshots++;
        });
      });
      await opening.addInitScript(recordFrames);
      await before?.(opening);
    },
  });
  const stage = (zone) => page.locator(`[data-zone="${zone}"]`);
  const player = Object.assign(page, {
    traffic,
    stage,
    button: (name) => page.getByRole("button", { name, exact: true }),
    connection: (state) => page.locator(`[data-connection=${state}]`).waitFor(),
    welcome: () => traffic.received.findLast(({ type }) => type === "welcome"),
    /** The next command of that type, which `act` should cause. */
    async commandFrom(type, act) {
      const from = traffic.sent.length;
      await act();
      return until(() => traffic.sent.slice(from).find((each) => each.type === type), type);
    },
    /** The point of the page at these shares of a zone's visible width and height. */
    async pointIn(zone, across, down) {
      const box = await until(async () => {
        const found = await stage(zone).locator(".stage-panel").boundingBox();
        return found?.height > 0 && found;
      });
      return [box.x + across * box.width, box.y + down * box.height];
    },
    /** Each drawn frame of a zone, as x and y for each ball. */
    framesOf: (zone) => page.evaluate((name) => window.drawn[name] ?? [], zone),
    lastFrameOf: (zone) => page.evaluate((name) => window.drawn[name]?.at(-1), zone),
    slotCounts: async (zone) =>
      (await stage(zone).locator("tbody th + td").allTextContents()).map(Number),
    async rename(name) {
      await page.getByRole("button", { name: "Your name and colour" }).click();
      await page.getByRole("textbox", { name: "Name" }).fill(name);
      await player.button("Save").click();
    },
  });
  await player.connection("live");
  await page.locator(".stage-surface").first().waitFor();
  return player;
}

/** Waits until a page draws exactly the balls of a JSON snapshot's zone. */
export function untilDrawn(page, { name, balls }) {
  const wanted = balls.flatMap(({ x, y }) => [x, y]);
  return until(async () => {
    const frame = await page.lastFrameOf(name);
    return (
      frame?.length === wanted.length && frame.every((at, i) => Math.abs(at - wanted[i]) < 0.26)
    );
  }, `the balls of ${name}`);
}

/** Pauses the world, and gives the zones of its last snapshot to `watcher`, a JSON viewer. */
export async function freeze(server, watcher) {
  await server.host({ type: "pause" });
  await server.host({ type: "step" });
  const { tick } = (await server.api("api/state")).body;
  return (await watcher.waitFor("snapshot", (snapshot) => snapshot.tick >= tick)).zones;
}

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { launchBrowser } from "../support/browser.mjs";
import { freeze, openPlayer, PHONE, untilDrawn } from "../support/player-page.mjs";
import { startProxy } from "../support/proxy.mjs";
import { LONG, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const HIDDEN_MS = LONG ? 360_000 : 0;
/** A late piece holds up those behind it, so snapshots come in bursts. */
const JITTER_MS = [5, 40, 0, 130, 10, 70, 0, 0, 20, 260, 0, 15, 90];

/** How far along `path` a point is, in steps, looking no further back than `from`; or undefined. */
function progressOf([x, y], path, from) {
  for (let step = Math.floor(from); step + 1 < path.length; step++) {
    const [a, b] = [path[step], path[step + 1]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const nearest = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1);
    const share = Math.min(Math.max(nearest, from - step, 0), 1);
    if (Math.hypot(a.x + share * dx - x, a.y + share * dy - y) < 0.5) return step + share;
  }
  return undefined;
}

/** Runs in the page. A headless tab is never hidden, so this does what a browser would. */
function allowHiding() {
  const { requestAnimationFrame: request } = window;
  let held = [];
  window.requestAnimationFrame = (run) =>
    request((now) => (document.hidden ? held.push(run) : run(now)));
  window.setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    for (const run of held) window.requestAnimationFrame(run);
    held = [];
  };
}

test("the player's page on a bad network", async (t) => {
  let server = await startServer(t, { scene: "plinko" });
  const watcher = await join(t, server, { snapshots: "json" });
  const browser = await launchBrowser(t, ["--host-resolver-rules=MAP venue.test 127.0.0.1"]);
  const dropAndLand = async (page) => {
    const before = await page.locator(".play-score strong").textContent();
    await page.button("Drop a ball").tap();
    await until(async () => (await page.locator(".play-score strong").textContent()) !== before);
  };

  await t.test("under jitter a ball keeps to its true path, and never goes back", async () => {
    let piece = 0;
    const link = await startProxy(t, server);
    link.delayMs = () => JITTER_MS[piece++ % JITTER_MS.length];
    const page = await openPlayer(browser, link.url, PHONE);
    await until(() => page.evaluate("'plinko' in drawn"));
    await dropAndLand(page);
    await until(() => watcher.events.length === 1);
    const path = watcher.messages
      .filter(({ type }) => type === "snapshot")
      .flatMap(({ zones }) => zones[0].balls);
    const frames = (await page.framesOf("plinko")).filter((frame) => frame.length === 2);
    assert.ok(frames.length > 0);
    let progress = 0;
    for (const frame of frames) {
      progress = progressOf(frame, path, progress);
      assert.notEqual(progress, undefined, `the ball was drawn at ${frame}`);
    }
    await page.close();
  });

  await t.test("works by plain HTTP under a name and a sub-path", async () => {
    const link = await startProxy(t, server, "/plinko/");
    const page = await openPlayer(browser, link.url.replace("127.0.0.1", "venue.test"), PHONE);
    assert.equal(await page.evaluate("isSecureContext"), false);
    await page.getByText("Odds: lone ball").waitFor();
    await dropAndLand(page);
    assert.deepEqual([link.strays, page.errors], [[], []]);
    await page.close();
  });

  await t.test("a hidden tab takes no snapshots, and comes back current", async () => {
    const before = (opening) => opening.addInitScript(allowHiding);
    const page = await openPlayer(browser, server.url, { ...PHONE, before });
    await page.commandFrom("subscribe", () => page.evaluate("setHidden(true)"));
    const landed = watcher.events.length;
    await server.host({ type: "drop", count: 100 });
    await until(() => watcher.events.length > landed);
    const { snapshots } = page.traffic;
    await until(() => watcher.events.length === landed + 100);
    await delay(HIDDEN_MS);
    await server.host({ type: "pause" });
    await server.host({ type: "drop" });
    const [zone] = await freeze(server, watcher);
    assert.equal(page.traffic.snapshots, snapshots);

    await page.evaluate("drawn.plinko = []; setHidden(false)");
    await untilDrawn(page, zone);
    const balls = (await page.framesOf("plinko")).filter(
      (frame) => frame.length !== page.welcome().scene.zones[0].geometry.pegs.length * 2,
    );
    assert.equal(new Set(balls.map(String)).size, 1, "it replayed what it had missed");
    const { slots } = (await server.api("api/state")).body.zones[0];
    await until(async () => isDeepStrictEqual(await page.slotCounts("plinko"), slots));
    await server.host({ type: "resume" });
    await page.close();
  });

  await t.test(
    "says when its socket dies or the server stops, and returns as the same player",
    async () => {
      const link = await startProxy(t, server);
      const page = await openPlayer(browser, link.url, PHONE);
      const { id } = page.welcome().player;
      await page.evaluate(() => {
        const badge = document.querySelector("[data-connection]");
        window.said = [];
        new MutationObserver(() => window.said.push(badge.textContent)).observe(badge, {
          attributes: true,
        });
      });
      const stalledAt = Date.now();
      link.silence();
      await until(() => page.evaluate("said.length >= 2"));
      t.diagnostic(`live again ${Date.now() - stalledAt} ms after the stall`);
      assert.deepEqual((await page.evaluate("said")).slice(0, 2), ["Reconnecting…", "Live"]);

      await server.stop();
      await page.connection("reconnecting");
      server = await server.restart();
      await page.connection("live");
      await dropAndLand(page);
      assert.equal(page.welcome().player.id, id);
      assert.deepEqual(page.errors, []);
    },
  );
});

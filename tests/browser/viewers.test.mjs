import assert from "node:assert/strict";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launchBrowser } from "../support/browser.mjs";
import { freeze, openPlayer, untilDrawn } from "../support/player-page.mjs";
import { startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

test("three viewers share one world, and so do a latecomer and a reload", async (t) => {
  const server = await startServer(t);
  const watcher = await join(t, server, { snapshots: "json" });
  const browser = await launchBrowser(t);
  // Nothing is drawn while the world is paused, which leaves the processor to the pages' start.
  await server.host({ type: "pause" });
  const pages = [];
  for (let each = 0; each < 3; each++) pages.push(await openPlayer(browser, server.url));
  const [left, right, spawner] = pages;
  const idOf = (page) => page.welcome().player.id;
  await server.host({ type: "resume" });

  await left.mouse.click(...(await left.pointIn("plinko", 0.3, 0.2)));
  await right.mouse.click(...(await right.pointIn("plinko", 0.7, 0.2)));
  await right.button("Drop a ball").click();
  await spawner.mouse.click(...(await spawner.pointIn("encounter", 0.5, 0.5)));
  await until(() => watcher.events.length === 3);
  await watcher.waitFor("snapshot", ({ zones }) =>
    zones[2].balls.some(({ player }) => player === idOf(spawner)),
  );
  await server.host({ type: "pause" });
  await server.host({ type: "drop" });
  const zones = await freeze(server, watcher);
  assert.equal(zones[0].balls.length, 1);

  const { events } = watcher;
  assert.deepEqual(
    events.map(({ player }) => player).sort(),
    [left, right, right].map(idOf).sort(),
  );
  const slots = left.welcome().scene.zones[0].geometry.slots;
  const counts = slots.map((_, index) => events.filter(({ slot }) => slot === index).length);
  const scoreOf = (page) =>
    events.reduce((score, { player, points }) => score + (player === idOf(page) ? points : 0), 0);
  const scores = [left, right]
    .map((page) => `${page.welcome().player.name} ${scoreOf(page)}`)
    .sort();

  async function assertAgrees(page) {
    for (const zone of zones) await untilDrawn(page, zone);
    await until(async () => isDeepStrictEqual(await page.slotCounts("plinko"), counts));
    const shown = await page
      .locator(".leaderboard li")
      .evaluateAll((rows) =>
        rows.map((row) =>
          ["bdi", "strong"].map((part) => row.querySelector(part).textContent).join(" "),
        ),
      );
    assert.deepEqual(shown.filter((row) => !row.endsWith(" 0")).sort(), scores);
    assert.equal(await page.locator(".play-score strong").textContent(), String(scoreOf(page)));
    assert.deepEqual(page.errors, []);
  }

  for (const page of pages) await assertAgrees(page);
  await assertAgrees(await openPlayer(browser, server.url));
  await spawner.locator(".present").getByText(left.welcome().player.name).waitFor();

  const before = idOf(right);
  await right.reload();
  await assertAgrees(right);
  assert.equal(idOf(right), before);
});

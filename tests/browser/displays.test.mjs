import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import jsQR from "jsqr";
import { assertAccessible, pixelsOf } from "../support/audit.mjs";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { expectTexts } from "../support/host-page.mjs";
import { HOST_TOKEN, LONG, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const DISPLAY = { viewport: { width: 960, height: 540 }, reducedMotion: "reduce" };
const PUBLIC_URL = "https://party.example/plinko/";

async function landOne(t, server, name) {
  const player = await join(t, server, { name, events: "mine" });
  await player.command({ type: "drop" });
  await until(() => player.events.length > 0);
  return player;
}

/** Stops the page's clock, so that only the host can take a landing away. */
function keepLandingsFresh(screen) {
  return screen.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
}

async function drawRaffle(t, server, name) {
  await server.host({ type: "open_raffle", prizes: ["Mug"], names: name });
  const watcher = await join(t, server);
  await server.host({ type: "start_raffle", countdown: 1 });
  await watcher.waitFor("raffle", ({ raffle }) => raffle?.phase === "finished");
}

test("the big screen", async (t) => {
  const closedOff = await startServer(t);
  const browser = await launchBrowser(t);
  const screen = await openPage(browser, `${closedOff.url}screen`, DISPLAY);

  await t.test("says how to open the server up, in place of a dead code", async () => {
    await screen.getByText("ballworld serve --listen 0.0.0.0:").waitFor();
    assert.equal(await screen.locator(".qr-code").count(), 0);
    await assertAccessible(screen, "advice");

    const json = { url: null, reason: "container" };
    await screen.route("**/api/join", (route) => route.fulfill({ json }));
    await screen.reload();
    await screen.getByText("BALLWORLD_PUBLIC_URL=").waitFor();
    await screen.unroute("**/api/join");
  });

  await closedOff.stop();
  const server = await closedOff.restart({ args: ["--public-url", PUBLIC_URL] });

  await t.test("shows a code that decodes to the public link, once there is one", async () => {
    await screen.getByText("Scan to play").waitFor();
    await screen.emulateMedia({ colorScheme: "dark" });
    const { data, width, height } = await pixelsOf(screen);
    assert.equal(jsQR(data, width, height, { inversionAttempts: "dontInvert" })?.data, PUBLIC_URL);
  });

  await t.test("shows scores and landings as they come", async () => {
    const shown = expectTexts(screen.locator(".landings > li > bdi:first-child"), ["<b>x</b>"]);
    const { events } = await landOne(t, server, "<b>x</b>");
    await shown;
    await expectTexts(screen.locator(".leaderboard li"), [`1<b>x</b>${events[0].points}`]);
    await assertAccessible(screen, "play");
  });

  await t.test(
    "takes a name off the latest landings when the host replaces or removes it",
    async () => {
      await keepLandingsFresh(screen);
      const names = screen.locator(".landings > li > bdi:first-child");
      const { events } = await landOne(t, server, "Table 8");
      await names.getByText("Table 8").waitFor();
      await server.host({ type: "rename", player: events[0].player, name: "Table 9" });
      await names.getByText("Table 9").waitFor();
      await server.host({ type: "kick", player: events[0].player });
      await names.getByText("Table 9").waitFor({ state: "detached" });
      await landOne(t, server, "Table 7");
      await names.getByText("Table 7").waitFor();
      await server.host({ type: "new_round" });
      await expectTexts(names, []);
    },
  );

  await t.test("is not counted or listed among the players", async () => {
    const guest = await join(t, server, { name: "Table 1" });
    const totals = await guest.waitFor("totals", ({ present }) =>
      present.some(({ name }) => name === "Table 1"),
    );
    const { players } = (await server.api("api/players", { token: HOST_TOKEN })).body;
    for (const listed of [totals.present, players]) {
      assert.deepEqual(
        listed.map(({ name }) => name).filter((name) => name.startsWith("Player")),
        [],
      );
    }
    assert.equal(totals.viewers, totals.present.length);
    assert.deepEqual(screen.errors, []);
    await screen.close();
  });

  await t.test("speaks Chinese, and shows the zone in its address", async () => {
    const url = `${server.url}screen?zone=bounce&theme=dark`;
    const page = await openPage(browser, url, { ...DISPLAY, locale: "zh-CN" });
    await page.getByText("扫码参与").waitFor();
    await page.locator("[data-theme=dark] [data-zone=bounce]").waitFor();
  });
});

test("a removed player outside the top ten leaves the latest landings", async (t) => {
  const server = await startServer(t, { scene: "plinko" });
  const screen = await openPage(await launchBrowser(t), `${server.url}screen`, DISPLAY);
  await screen.locator("[data-connection=live]").waitFor();
  await keepLandingsFresh(screen);
  // The worst of eleven balls is worth more than the best of one.
  await Promise.all(
    Array.from({ length: 10 }, async (_, index) => {
      const leader = await join(t, server, { name: `Leader ${index}`, events: "mine" });
      await leader.command({ type: "drop", count: 11 });
      await until(() => leader.events.length === 11);
    }),
  );
  const stays = await landOne(t, server, "Table 1");
  const [{ player, seq }] = (await landOne(t, server, "Table 2")).events;
  const { leaderboard } = await stays.waitFor("totals", (totals) => totals.seq >= seq);
  assert.equal(leaderboard.filter(({ name }) => name.startsWith("Leader")).length, 10);
  const tables = screen.locator(".landings > li > bdi:first-child", { hasText: "Table" });
  await expectTexts(tables, ["Table 2", "Table 1"]);

  await server.host({ type: "kick", player });
  await expectTexts(tables, ["Table 1"]);
});

test("a winner is named only once the screen has drawn the ball landing", async (t) => {
  const server = await startServer(t, { scene: "plinko" });
  let release;
  // Snapshots wait while the raffle's messages pass: playback at its furthest behind.
  const screen = await openPage(await launchBrowser(t), `${server.url}screen`, {
    ...DISPLAY,
    before: (page) =>
      page.routeWebSocket("**/ws", (socket) => {
        let held;
        socket.connectToServer().onMessage((data) => {
          const binary = typeof data !== "string";
          if (binary) held?.push(data);
          socket.send(binary && held ? '{"type": "heartbeat"}' : data);
          if (binary || JSON.parse(data).raffle?.phase !== "falling" || release) return;
          held = [];
          release = () => {
            for (const snapshot of held) socket.send(snapshot);
            held = undefined;
          };
        });
      }),
  });
  await screen.locator("[data-connection=live]").waitFor();
  const watcher = await join(t, server);
  const names = Array.from({ length: 60 }, (_, index) => `Table ${index + 1}`).join("\n");
  await server.host({ type: "open_raffle", prizes: ["Mug"], names });
  await server.host({ type: "start_raffle", countdown: 1 });
  const { raffle } = await watcher.waitFor("raffle", (each) => each.raffle?.winners.length > 0);
  await server.host({ type: "pause" });
  await screen.getByText("Paused").waitFor();
  await screen.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  assert.deepEqual(await screen.locator(".winner-name").allTextContents(), []);

  release();
  await server.host({ type: "step" });
  await expectTexts(screen.locator(".places .winner-name"), [raffle.winners[0].name]);
});

test("the overlay", async (t) => {
  const first = await startServer(t, { scene: "plinko" });
  const overlay = await openPage(await launchBrowser(t), `${first.url}overlay`, {
    ...DISPLAY,
    colorScheme: "dark",
  });
  const inked = async () => {
    const { data } = await pixelsOf(overlay, { omitBackground: true });
    return data.filter((value, index) => index % 4 === 3 && value > 0).length / (data.length / 4);
  };

  await t.test("is see-through, with nothing to press", async () => {
    await landOne(t, first, "Table 1");
    await overlay.locator(".leaderboard").waitFor();
    const share = await inked();
    assert.ok(share > 0.01 && share < 0.3, `${share} of it is painted`);
    assert.equal(await overlay.locator("button, a, input, [tabindex]").count(), 0);
    await assertAccessible(overlay, "overlay");
  });

  await t.test("announces a winner that it sees drawn", async () => {
    await drawRaffle(t, first, "Table 2");
    await expectTexts(overlay.locator(".reveal .winner-name"), ["Table 2"]);
  });

  await t.test("comes back untouched after an outage, and announces nothing old", async () => {
    await first.stop();
    await until(async () => (await inked()) === 0, "a blank overlay");

    // The world goes on where the overlay cannot see it.
    const elsewhere = await first.restart({ port: 0 });
    await elsewhere.host({ type: "end_raffle" });
    await landOne(t, elsewhere, "Table 3");
    await drawRaffle(t, elsewhere, "Table 4");
    await elsewhere.stop();
    if (LONG) await delay(120_000);

    await overlay.evaluate(() => {
      window.announced = [];
      new MutationObserver((changes) => {
        const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
        const news = added.filter((node) => node.matches?.(".reveal, .landings li"));
        window.announced.push(...news.map((node) => node.querySelector("bdi").textContent));
      }).observe(document.body, { childList: true, subtree: true });
    });
    const server = await first.restart();
    await overlay.locator("[data-connection=live]").waitFor({ timeout: LONG ? 10_000 : undefined });
    await overlay.locator(".leaderboard").getByText("Table 3").waitFor();
    await server.host({ type: "end_raffle" });
    await landOne(t, server, "Table 5");
    await until(() => overlay.evaluate("announced.length > 0"));
    assert.deepEqual(await overlay.evaluate("announced"), ["Table 5"]);
    assert.deepEqual(overlay.errors, []);
  });
});

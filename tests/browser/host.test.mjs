import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible } from "../support/audit.mjs";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { expectTexts, openHost } from "../support/host-page.mjs";
import { HOST_TOKEN, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const SECTIONS = ["Game", "Raffle", "Players", "Scene", "Share", "History"];

test("the host's console", async (t) => {
  const server = await startServer(t);
  const guest = await join(t, server, { name: "=1+1" });
  const statusHas = (fields) =>
    until(() => Object.entries(fields).every(([key, is]) => guest.latest("status")[key] === is));
  const ballsIn = async (zone) =>
    (await server.api("api/state")).body.zones.find(({ name }) => name === zone).count;
  const browser = await launchBrowser(t, ["--host-resolver-rules=MAP venue.test 127.0.0.1"]);
  const requested = [];
  const host = await openHost(browser, server.url, {
    before: (page) => page.on("request", (request) => requested.push(request.url())),
  });

  await t.test("the token leaves the address bar and is remembered", async () => {
    assert.equal(host.url(), `${server.url}host`);
    await host.reload();
    await host.button("Pause").waitFor();
  });

  await t.test("pause, step, speed, lock, joining and limits reach a guest", async () => {
    await host.button("Pause").click();
    await statusHas({ paused: true });
    const tick = async () => (await server.api("api/state")).body.tick;
    const pausedAt = await tick();
    await host.button("Step").click();
    await until(async () => (await tick()) === pausedAt + 1);
    await host.button("Resume").click();
    await host.field("Speed").selectOption("×0.25");
    await statusHas({ paused: false, speed: 0.25 });
    await host.field("Speed").selectOption("×1");

    for (const on of [true, false]) {
      await host.getByLabel("Lock the game").click();
      await host.getByLabel("Let new players join").click();
      await statusHas({ locked: on, joining: !on });
      await host.getByRole("checkbox", { name: "Let new players join", checked: !on }).waitFor();
    }

    await host.field("Drops per player").fill("3");
    await host.field("Balls per drop").selectOption("100");
    await host.button("Set limits").click();
    await statusHas({ speed: 1, drops_per_player: 3, drop_count: 100 });
  });

  await t.test("balls are dropped and added in bulk, and clearing asks first", async () => {
    await host.field("Number of balls").fill("7");
    await host.button("Drop").click();
    await guest.command({ type: "drop" });
    await until(() => guest.events.length === 8);

    await host.section("Encounter");
    const before = await ballsIn("encounter");
    await host.button("Add").click();
    await until(async () => (await ballsIn("encounter")) === before + 7);
    await host.confirm("Clear", "Cancel");
    await host.button("Add").click();
    await until(async () => (await ballsIn("encounter")) === before + 14);
    await host.confirm("Clear");
    await until(async () => (await ballsIn("encounter")) === 0);
    assert.ok((await ballsIn("bounce")) > 0);
    await host.confirm("Clear all zones");
    await until(async () => (await ballsIn("bounce")) === 0);
  });

  await t.test("health follows the server", async () => {
    await expectTexts(host.locator(".health strong").first(), ["2"]);
    await host.locator(".health strong", { hasText: /^\d+\.\d\d ms$/ }).waitFor();
  });

  await t.test("no section has an axe violation", async () => {
    for (const section of SECTIONS) {
      await host.section(section);
      await host.getByRole("tabpanel").locator(".card").first().waitFor();
      await assertAccessible(host, section);
    }
  });

  await t.test("a past round downloads as CSV, with the token in no URL", async () => {
    await host.section("Game");
    await host.confirm("New round");
    await statusHas({ round: 2 });
    await host.section("History");
    const csv = await host.save("CSV of round 1");
    assert.equal(csv.name, "round-1.csv");
    assert.equal(csv.text.trim().split("\n").length, 1 + 8);
    assert.equal((await host.save("All results (CSV)")).text, csv.text);
    assert.ok(requested.some((url) => url.includes("results.csv")));
    assert.ok(requested.every((url) => !url.split("#")[0].includes(HOST_TOKEN)));
  });

  await t.test("a player is found, renamed and removed", async () => {
    await host.section("Players");
    await host.field("Find a player").fill("=1");
    await expectTexts(host.locator(".players bdi"), ["=1+1"]);
    await host.field("Find a player").fill("");
    await host.button("Rename =1+1").click();
    await host.keyboard.type("x");
    assert.equal(await host.field("Name").inputValue(), "x", "typing replaces the old name");
    await host.field("Name").fill("x".repeat(200));
    await host.button("Rename").click();
    assert.match(await host.errorBeside("Name"), /32/);
    await assertAccessible(host, "a dialog");
    await host.field("Name").fill("Table 9");
    await host.keyboard.press("Enter");
    await guest.waitFor("player", ({ player }) => player.name === "Table 9");
    await host.confirm("Remove Table 9", "Remove");
    assert.equal(await guest.closed, 4001);
  });

  await t.test("a relay token works until it is revoked", async () => {
    await host.section("Share");
    await host.button("Issue a token").click();
    const token = await host.field("Relay token").inputValue();
    const drop = () => server.api("api/commands", { token, body: { type: "drop", for: "Chat 1" } });
    assert.equal((await drop()).body.type, "ack");
    await host.confirm("Revoke all");
    await host.field("Relay token").waitFor({ state: "detached" });
    assert.equal((await drop()).body.code, "unauthorized");
  });

  await t.test("signing out forgets the token, and a wrong one is refused", async () => {
    const presentIds = async () => {
      const { players } = (await server.api("api/players", { token: HOST_TOKEN })).body;
      return players.filter(({ present }) => present).map(({ id }) => id);
    };
    const before = await presentIds();
    await host.confirm("Sign out");
    // With late frames, as on a busy machine, the refusal comes before the page listens for it.
    await host.addInitScript(() => {
      const wait = window.setTimeout;
      window.requestAnimationFrame = (draw) => wait(() => draw(performance.now()), 200);
      window.setTimeout = (run, ms) => wait(run, ms > 0 ? Math.max(ms, 200) : 0);
    });
    await host.reload();
    await host.field("Host link or token").fill("not-the-token");
    await host.button("Open the console").click();
    assert.match(await host.errorBeside("Host link or token"), /not this server's/);
    await assertAccessible(host, "signing in");
    await host.field("Host link or token").fill(`${server.url}host#token=${HOST_TOKEN}`);
    await host.button("Open the console").click();
    await host.button("Pause").waitFor();
    assert.deepEqual(await presentIds(), before, "the host is the same player as before");
    assert.deepEqual(host.errors, []);
    await host.close();
  });

  await t.test("links are copied on plain HTTP", async () => {
    const page = await openHost(browser, `http://venue.test:${server.port}/`);
    assert.equal(await page.evaluate("isSecureContext"), false);
    await page.section("Share");
    await page.button("Copy: Stream overlay").click();
    await page.section("Raffle");
    await page.field("Prizes").press("ControlOrMeta+V");
    assert.equal(
      await page.field("Prizes").inputValue(),
      `http://venue.test:${server.port}/overlay`,
    );
    await page.close();
  });

  await t.test("a Chinese phone gets Chinese, and nothing runs off its side", async () => {
    const viewport = { width: 360, height: 640 };
    const page = await openHost(browser, server.url, { locale: "zh-CN", viewport });
    assert.equal(await page.locator("html").getAttribute("lang"), "zh-Hans");
    for (const section of ["游戏", "抽奖", "玩家", "场景", "分享", "记录"]) {
      await page.section(section);
      await page.getByRole("tabpanel").locator(".card").first().waitFor();
      assert.equal(await page.evaluate("document.body.scrollWidth"), viewport.width, section);
    }
    await page.close();
  });

  await t.test("a guest who opens the page is asked for the link", async () => {
    const page = await openPage(browser, `${server.url}host`);
    await page.getByText("ballworld host-link").waitFor();
    assert.equal(await page.getByRole("tab").count(), 0);
  });
});

import assert from "node:assert/strict";
import test from "node:test";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { expectTexts, openHost } from "../support/host-page.mjs";
import { openPlayer } from "../support/player-page.mjs";
import { startServer } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const CHINESE = { locale: "zh-CN", reducedMotion: "reduce" };

test("default names on Chinese pages", async (t) => {
  const server = await startServer(t, { scene: "plinko" });
  const browser = await launchBrowser(t);
  const page = await openPlayer(browser, server.url, CHINESE);
  const { name } = page.welcome().player;
  const chinese = `玩家 ${name.match(/\d+/)[0]}`;
  await join(t, server, { name: "Player 1 of 2" });

  await t.test("are translated for the player, and chosen names are not", async () => {
    await expectTexts(page.locator(".top-profile"), [chinese]);
    await page.locator(".present").getByText(chinese).waitFor();
    await page.locator(".present").getByText("Player 1 of 2").waitFor();
    await page.button("投一个球").click();
    await expectTexts(page.locator(".leaderboard bdi"), [chinese]);
  });

  await t.test("stay as they are when only the colour is changed", async () => {
    await page.locator(".top-profile").click();
    assert.equal(await page.getByRole("textbox").inputValue(), chinese);
    await page.getByRole("radio").first().check();
    const profile = await page.commandFrom("profile", () => page.button("保存").click());
    assert.equal(profile.name, undefined);
  });

  await t.test("are what the host searches by", async () => {
    const host = await openHost(browser, server.url, CHINESE);
    await host.section("玩家");
    await host.getByRole("searchbox").fill(chinese);
    await expectTexts(host.locator(".players bdi"), [chinese]);
    await host.close();
  });

  await t.test("are translated in a raffle, but not in its record", async () => {
    const token = page.welcome().token;
    await page.close();
    const screen = await openPage(browser, `${server.url}screen`, CHINESE);
    await server.host({ type: "open_raffle", prizes: ["Mug"] });
    await server.api("api/commands", { body: { type: "enter" }, token });
    await expectTexts(screen.locator(".entrants li"), [chinese]);
    await server.host({ type: "start_raffle", countdown: 1 });
    await expectTexts(screen.locator(".reveal .winner-name"), [chinese]);
    assert.equal((await server.api("api/raffles")).body.raffles[0].winners[0].name, name);
  });
});

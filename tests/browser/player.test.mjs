import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible } from "../support/audit.mjs";
import { launchBrowser } from "../support/browser.mjs";
import { openHost } from "../support/host-page.mjs";
import { openPlayer, PHONE } from "../support/player-page.mjs";
import { startServer, until } from "../support/server.mjs";

const FIRST_LOAD_BYTES = 100_000;

test("the player's page on a phone", async (t) => {
  const server = await startServer(t);
  const browser = await launchBrowser(t);
  const requests = [];
  const page = await openPlayer(browser, server.url, {
    ...PHONE,
    async before(opening) {
      opening.on("requestfinished", (request) => requests.push(request));
      await opening.addInitScript(() => {
        window.notes = 0;
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (time) {
          window.notes++;
          start.call(this, time);
        };
      });
    },
  });
  const tab = (name) => page.getByRole("tab", { name }).tap();
  const landings = () =>
    page.traffic.received.filter(({ type }) => type === "events").flatMap(({ events }) => events);
  const assertOdds = async (route) => {
    const { slots, drops } = (await server.api(route)).body;
    const shown = await page.stage("plinko").locator("tbody td:nth-child(3)").allTextContents();
    assert.equal(shown.length, slots.length);
    for (const [slot, text] of shown.entries()) {
      assert.ok(
        Math.abs(Number.parseFloat(text.replace("<", "")) - (100 * slots[slot]) / drops) <= 0.5,
      );
    }
  };

  const skip = process.env.BALLWORLD_PAGES && "pages from a folder are not compressed";
  await t.test("loads within its budget, all from this server", { skip }, async () => {
    await page.getByText("Odds: lone ball, from the centre").waitFor();
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce((total, size) => total + size.responseBodySize, 0);
    t.diagnostic(`first load: ${bytes} bytes`);
    assert.ok(bytes > 0 && bytes <= FIRST_LOAD_BYTES, `${bytes} bytes`);
    assert.ok(requests.every((request) => request.url().startsWith(server.url)));
  });

  await t.test("shows the odds that the server measured", async () => {
    await page.getByText("Odds: lone ball, from the centre").waitFor();
    await assertOdds("api/odds");
  });

  await t.test("drops where it is tapped, announces the result, and stays silent", async () => {
    const at = await page.pointIn("plinko", 0.3, 0.5);
    const { x } = await page.commandFrom("drop", () => page.touchscreen.tap(...at));
    assert.ok(Math.abs(x - 90) < 1, `dropped at ${x}`);
    const { label, points } = await until(() => landings()[0]);
    const words = `Your ball won ${label} (${points} points). Your score is ${points}.`;
    await page.getByRole("status").getByText(words).waitFor();
    assert.equal(await page.evaluate("notes"), 0);
  });

  await t.test("moves the odds to the aim", async () => {
    await page.getByText("Odds: lone ball, from your aim").waitFor();
    await assertOdds("api/odds?x=90");
  });

  await t.test("plays by keyboard, with sound once that is on", async () => {
    await page.button("Sound").tap();
    const notes = await page.evaluate("notes");
    await page.keyboard.press("Tab");
    await page.getByText("Left and right arrows aim").waitFor();
    const { x } = await page.commandFrom("drop", async () => {
      for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    });
    assert.ok(x > 110 && x < 150, `dropped at ${x}`);
    await until(async () => (await page.evaluate("notes")) > notes);
    await until(() => landings().length === 2);
  });

  await t.test("receives only the zone in view, and throws a ball by dragging", async () => {
    const { zones } = await page.commandFrom("subscribe", () => tab("Bounce"));
    assert.deepEqual(zones, ["bounce"]);
    const [x, y] = await page.pointIn("bounce", 0.5, 0.5);
    const thrown = await page.commandFrom("spawn", async () => {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 40, y, { steps: 2 });
      await page.mouse.move(x + 80, y);
      await page.mouse.up();
    });
    assert.ok(Math.hypot(thrown.vx, thrown.vy) > 200);
    const answer = await until(() => page.traffic.received.find(({ id }) => id === thrown.id));
    assert.equal(answer.type, "ack");
    assert.deepEqual((await page.commandFrom("subscribe", () => tab("Scores"))).zones, []);
  });

  await t.test("keeps names as text, and remembers name and colour", async () => {
    for (const name of ["<b>x</b>", "=1+1", "小球 🎈"]) {
      await page.rename(name);
      await page.locator(".leaderboard").getByText(name, { exact: true }).waitFor();
    }
    await page.getByRole("button", { name: "Your name and colour" }).tap();
    await page.getByRole("radio", { name: "Teal" }).tap();
    await assertAccessible(page, "the profile");
    await page.button("Save").tap();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await assertAccessible(page, "the scores");
    await page.reload();
    await page.getByRole("button", { name: "小球 🎈" }).waitFor();
    assert.equal(page.welcome().player.color, "#17b8b8");
    await assertAccessible(page, "the board");
  });

  await t.test("enters a raffle in one tap, and follows its own ball", async () => {
    await server.host({ type: "open_raffle", prizes: ["Mug"] });
    await page.button("Enter the raffle").tap();
    await page.getByText("You are in").waitFor();
    await server.host({ type: "start_raffle", countdown: 30 });
    await page.button("Follow my ball").waitFor();
    // Zoomed in, the wide board fills the upright stage; seen whole, it does not.
    const fills = async () => {
      const parts = [page.locator(".stage-panel"), page.stage("plinko")];
      const [panel, stage] = await Promise.all(parts.map((part) => part.boundingBox()));
      return panel.height > 0.9 * stage.height;
    };
    await server.host({ type: "pause" });
    await until(fills);
    await assertAccessible(page, "the raffle");
    await page.button("Follow my ball").tap();
    await until(async () => !(await fills()));
    await server.host({ type: "end_raffle" });
    await server.host({ type: "resume" });
  });

  await t.test("says each refusal in plain words", async () => {
    const dropAndRead = async (words) => {
      await page.button("Drop a ball").tap();
      await page.getByText(words).first().waitFor();
    };
    await server.host({ type: "lock" });
    await dropAndRead("The host has locked the game.");
    await server.host({ type: "unlock" });
    await server.host({ type: "set_limits", drops_per_player: 4 });
    await dropAndRead("1 drop left");
    await dropAndRead("0 drops left");
    await dropAndRead("You have used all your drops for this round.");
    await page.button("Drop a ball").evaluate((button, burst) => {
      for (let tap = 0; tap < burst + 5; tap++) button.click();
    }, page.welcome().limits.command_burst);
    await page.getByText("Too fast!").waitFor();
    await server.host({ type: "kick", player: page.welcome().player.id });
    await page.getByText("The host has removed you from the game.").first().waitFor();
    assert.deepEqual(page.errors, []);
    await page.close();
  });

  await t.test(
    "speaks Chinese to a Chinese browser, with zones side by side on a laptop",
    async () => {
      await server.host({ type: "pause" });
      const chinese = await openPlayer(browser, server.url, { locale: "zh-CN" });
      await chinese.button("投一个球").waitFor();
      assert.equal(await chinese.locator("html").getAttribute("lang"), "zh-Hans");
      assert.equal(await chinese.getByRole("application").count(), 3);
      await assertAccessible(chinese, "the arcade");
      await chinese.close();
    },
  );

  await t.test(
    "goes on as the same guest when the browser's host token stops working",
    async () => {
      const host = await openHost(browser, server.url);
      await host.goto(server.url);
      const profile = host.getByRole("button", { name: "Your name and colour" });
      await profile.click();
      await host.field("Name").fill("Table 2");
      await host.button("Save").click();
      await host.getByRole("dialog").waitFor({ state: "detached" });
      await server.stop();
      await host.locator("[data-connection=reconnecting]").waitFor();
      await server.restart({ hostToken: "another-token-for-the-tests" });
      await host.locator("[data-connection=live]").waitFor();
      assert.equal(await profile.textContent(), "Table 2");
    },
  );
});

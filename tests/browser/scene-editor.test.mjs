import assert from "node:assert/strict";
import test from "node:test";
import { launchBrowser } from "../support/browser.mjs";
import { expectTexts, openHost } from "../support/host-page.mjs";
import { ballworld, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const FILE = `// Saved by Notepad as "Unicode"\r
{"name": "课堂", "zones": [{"name": "box", "rule": "solid", "width": 400, "height": 300,\r
  "balls": [{"x": 50, "y": 60, "vx": 120, "radius": 5}]}]}\r
`;

test("the scene editor", async (t) => {
  const server = await startServer(t, { scene: "plinko" });
  const viewer = await join(t, server);
  const browser = await launchBrowser(t);
  const host = await openHost(browser, server.url);
  await host.section("Scene");

  /** Applies the form, and gives the scene that a viewer then gets. */
  async function use() {
    const before = viewer.latest("scene");
    await host.confirm("Use this scene");
    await until(() => viewer.latest("scene") !== before);
    await host.getByText("This is the scene now running.").waitFor();
    return viewer.latest("scene").scene;
  }

  await t.test("an error stands beside its field and blocks the change", async () => {
    const faults = [
      ["Bounce (0 to 1)", "1.5", /0 .*1/],
      ["Peg spacing", "20", /cannot pass/],
      ["Points, slot 2", "2.5", /whole number/],
      ["Largest radius", "3", /more than/],
      ["Width", "", /missing/],
    ];
    for (const [field, value, words] of faults) {
      await host.field(field).fill(value);
      assert.match(await host.errorBeside(field), words);
      assert.ok(await host.button("Use this scene").isDisabled());
      await host.button("Discard changes").click();
    }
    assert.equal(viewer.latest("scene"), undefined);
  });

  await t.test("a Chinese page names the place of an error in Chinese", async () => {
    const page = await openHost(browser, server.url, { locale: "zh-CN" });
    await page.section("场景");
    await page.field("钉距").fill("20");
    await page.getByText(/^弹珠钉板 › 钉距：内容有误。（.*cannot pass/).waitFor();
    await page.load("载入文件", "bad.json", Buffer.from(FILE.replace("300,", "300")));
    assert.match(await page.getByRole("alert").textContent(), /^bad\.json：第 3 行有误/);
    await page.section("抽奖");
    await page.field("奖品").fill("马克杯");
    await page.getByRole("radio", { name: "按名单" }).check();
    await page.field("名单").fill("Table 1\nTable 2, Table 3");
    await page.button("开启抽奖").click();
    assert.match(await page.errorBeside("名单"), /^名单第 2 行有误/);
    await page.close();
  });

  await t.test(
    "rows, prizes and physics change, and the zone grows to hold the board",
    async () => {
      await host.field("Rows").fill("20");
      await host.field("Bounce (0 to 1)").clear();
      await host.field("Bounce (0 to 1)").pressSequentially("0.05");
      await host.field("Gravity").fill("800");
      await host.button("Remove, slot 7").click();
      await host.field("Prize, slot 1").fill("Mug");
      await host.field("Points, slot 1").fill("250");
      await expectTexts(host.locator(".preview text").first(), ["250"]);
      const [{ board, gravity, restitution }] = (await use()).zones;
      assert.deepEqual(
        [board.rows, gravity, restitution, board.slots.length, board.slots[0]],
        [20, 800, 0.05, 6, { points: 250, label: "Mug" }],
      );
    },
  );

  await t.test("a saved file runs from the command line", async () => {
    await host.field("Add a zone").selectOption("Plinko");
    await host.field("Balls at the start").fill("4");
    const { path } = await host.save("Save as a file");
    const { stdout, stderr } = await ballworld(["simulate", path, "--ticks", "1"]);
    const zones = JSON.parse(stdout || assert.fail(stderr)).zones;
    assert.deepEqual(
      zones.map(({ name, count }) => `${name}: ${count}`),
      ["plinko: 0", "plinko 2: 4"],
    );
  });

  await t.test("a file loads, with what the form has no field for", async () => {
    await host.load("Load a file", "bad.json", Buffer.from(FILE.replace("300,", "300")));
    assert.match(await host.getByRole("alert").textContent(), /^bad\.json: Line 3/);
    await host.load("Load a file", "lesson.json", Buffer.from(`\uFEFF${FILE}`, "utf16le"));
    await host.getByText("1 ball and 0 pegs").waitFor();
    const { name, zones } = await use();
    assert.deepEqual([name, zones[0].balls[0].vx], ["课堂", 120]);
  });

  await t.test("a built-in scene is a starting point", async () => {
    await host.field("Built-in scenes").selectOption("Galton board");
    await host.field("Chance of going right").fill("0.3");
    assert.equal((await use()).zones[0].p, 0.3);
    assert.deepEqual(host.errors, []);
  });
});

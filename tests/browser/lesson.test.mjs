import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, pixelsOf } from "../support/audit.mjs";
import { launchBrowser } from "../support/browser.mjs";
import { openPlayer, PHONE } from "../support/player-page.mjs";
import { HOST_TOKEN, startServer, until } from "../support/server.mjs";

/** The numbers in one row of the lesson's readout. */
async function figures(page, name) {
  const row = page.locator(".lesson-figures tr", { has: page.getByRole("rowheader", { name }) });
  const cells = await row.locator("td").allTextContents();
  return cells.map((text) => Number.parseFloat(text.replace("−", "-")));
}

const reads = (page, name, wanted) =>
  until(
    async () =>
      Math.abs((await figures(page, name)).at(-1) - wanted) <= 0.011 * Math.max(1, wanted),
    `${name} ${wanted}`,
  );

/** Waits until pressing a switch has changed the picture of a still zone. */
async function assertSwitchDraws(page, zone, label) {
  const look = async () => (await pixelsOf(page.stage(zone))).data;
  let before = await look();
  await until(async () => {
    const earlier = before;
    before = await look();
    return before.equals(earlier);
  }, "a still picture");
  await page.getByLabel(label).click();
  await until(async () => !(await look()).equals(before), `${label} to show`);
}

test("a whole lesson", async (t) => {
  const server = await startServer(t, { scene: "galton" });
  const browser = await launchBrowser(t);
  const teacher = await openPlayer(browser, server.url, { reducedMotion: "reduce" });
  const pupil = await openPlayer(browser, server.url, { ...PHONE, reducedMotion: "reduce" });
  const landed = (page, count) => page.getByText(`${count} landed`, { exact: true }).waitFor();

  await t.test("the host's controls appear only where the host link was opened", async () => {
    await teacher.goto(`${server.url}host#token=${HOST_TOKEN}`);
    await teacher.button("Pause").first().waitFor();
    await teacher.goto(server.url);
    await teacher.getByLabel("Rows").waitFor();
    assert.equal(await pupil.getByLabel("Rows").count(), 0);
    await assertAccessible(teacher, "the teacher's Galton board");
    await assertAccessible(pupil, "a pupil's Galton board");
  });

  await t.test("a pupil traces one ball, and drops as many as the host allows", async () => {
    await teacher.getByLabel("Players may drop at once").selectOption("1");
    await pupil.button("Drop 10 balls").waitFor({ state: "detached" });
    await pupil.button("Drop 1 ball").tap();
    await pupil.getByText(/Your ball landed in slot \d+/).waitFor();
    await landed(pupil, "1 ball");
    await assertSwitchDraws(pupil, "galton", "Trace a ball's path");
    await teacher.getByLabel("Players may drop at once").selectOption("10");
    await pupil.button("Drop 10 balls").tap();
    assert.equal(await pupil.button("Drop 100 balls").count(), 0);
    await landed(teacher, "11 balls");
  });

  await t.test("after a change of rows and chance, 10,000 balls match the binomial", async () => {
    await teacher.getByLabel("Rows").fill("4");
    await pupil.getByText("4 rows, p = 0.5").waitFor();
    await teacher.getByLabel("Chance of going right").fill("0.75");
    await pupil.getByText("4 rows, p = 0.75").waitFor();
    await landed(pupil, "0 balls");
    // Drawing that many in software, twice over, would slow the test for nothing.
    await pupil.getByRole("tab", { name: "Players" }).tap();
    await teacher.button("Drop 10,000 balls").click();
    await landed(teacher, "10,000 balls");
    await pupil.getByRole("tab", { name: "Galton board" }).tap();

    const counts = await pupil.slotCounts("galton");
    const balls = counts.flatMap((count, slot) => Array(count).fill(slot));
    const mean = balls.reduce((total, slot) => total + slot) / 10_000;
    const variance = balls.reduce((total, slot) => total + (slot - mean) ** 2, 0) / 9_999;
    const rounded = (value) => Number(value.toFixed(2));
    assert.deepEqual(await figures(pupil, "Mean"), [rounded(mean), 3]);
    assert.deepEqual(await figures(pupil, "Std. deviation"), [rounded(Math.sqrt(variance)), 0.87]);
    assert.ok(Math.abs(mean - 3) < 0.06);
    const ideal = await pupil.stage("galton").locator("tbody td:nth-child(3)").allTextContents();
    assert.deepEqual(ideal, ["0.4%", "4.7%", "21%", "42%", "32%"]);
  });

  await t.test("a glancing collision, stepped through, keeps energy and momentum", async () => {
    const zone = { name: "table", rule: "solid", width: 600, height: 240, restitution: 1 };
    await server.host({ type: "set_scene", scene: { zones: [zone] } });
    await teacher.button("Lesson tools").click();
    await teacher.button("Glancing").click();
    await reads(teacher, "Kinetic energy", 2.88);
    // The world is paused by now, and a latecomer must still get its velocities.
    await pupil.button("Lesson tools").click();
    // A ball of radius 20 is 4 kg, and moves at 1.2 m/s.
    const conserved = async () => {
      await reads(pupil, "Kinetic energy", 2.88);
      await reads(pupil, "Momentum →", 4.8);
      await reads(pupil, "Momentum ↓", 0);
    };
    await conserved();
    await assertSwitchDraws(pupil, "table", "Velocity arrows");
    await assertAccessible(teacher, "the collision lesson");

    const [x, , struckX] = await pupil.lastFrameOf("table");
    await teacher.button("Step").click();
    await until(async () => Math.abs((await pupil.lastFrameOf("table"))[0] - x - 2) < 0.3);
    for (let step = 0; step < 85; step++) await server.host({ type: "step" });
    await until(async () => (await pupil.lastFrameOf("table"))[2] > struckX + 5);
    await conserved();
    assert.deepEqual([teacher.errors, pupil.errors], [[], []]);
  });
});

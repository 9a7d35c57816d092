import assert from "node:assert/strict";
import test from "node:test";
import { findProgram } from "../support/browser.mjs";
import { atEnd, LONG, startProgram, startServer, until } from "../support/server.mjs";

test("Firefox plays, with WebGL2", { skip: !LONG }, async (t) => {
  const { launch } = await import("puppeteer-core");
  const server = await startServer(t);
  // Headless Firefox has no WebGL2, so it gets a screen that nobody sees.
  const screen = startProgram(t, findProgram("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp"]);
  atEnd(t, () => screen.stop());
  const [display] = await until(() => screen.stdout.match(/\d+(?=\n)/), "a display");
  const browser = await launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    headless: false,
    defaultViewport: { width: 1100, height: 620 },
    env: { ...process.env, DISPLAY: `:${display}` },
    timeout: 120_000,
  });
  atEnd(t, () => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(server.url);
  await page.waitForSelector("[data-connection=live]");
  await page.waitForSelector(".stage-key-odds");

  await page.click("[data-zone=plinko] .stage-surface");
  const { points } = await until(async () => (await server.api("api/results")).body.results[0]);
  const score = () => page.$eval(".play-score strong", (element) => element.textContent);
  await until(async () => (await score()) === String(points));

  // The page's own frame comes first, and its pixels last until the end of that frame.
  const painted = () =>
    page.$eval("[data-zone=bounce] canvas:nth-child(2)", async (canvas) => {
      await new Promise(requestAnimationFrame);
      const gl = canvas.getContext("webgl2");
      const pixels = new Uint8Array(4 * canvas.width * canvas.height);
      gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels.includes(255);
    });
  await until(painted);
  assert.deepEqual(errors, []);
});

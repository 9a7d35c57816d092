import assert from "node:assert/strict";
import test from "node:test";
import { pixelsOf } from "../support/audit.mjs";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { LAPTOP, openPlayer, PHONE, serveZones } from "../support/player-page.mjs";
import { until } from "../support/server.mjs";

const BALL = { x: 230, y: 310, radius: 40, vx: 0, vy: 0, color: "#000000" };
const STILL = { name: "still", rule: "spring", width: 800, height: 500, balls: [BALL] };

const isBlack = (red, green, blue) => Math.max(red, green, blue) < 20;
const isGold = (red, green, blue) => red > 240 && Math.abs(green - 215) < 12 && blue < 30;

/** The box round the pixels of a screenshot that pass `wanted`, once there are enough for a ball. */
function find(page, wanted, enough = 50) {
  return until(async () => {
    const image = await pixelsOf(page);
    const box = { left: Infinity, top: Infinity, right: 0, bottom: 0, count: 0, image };
    for (let pixel = 0; pixel < image.width * image.height; pixel++) {
      if (!wanted(image.data[4 * pixel], image.data[4 * pixel + 1], image.data[4 * pixel + 2]))
        continue;
      const [x, y] = [pixel % image.width, Math.floor(pixel / image.width)];
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = Math.max(box.bottom, y + 1);
      box.count++;
    }
    return box.count > enough && box;
  }, "the ball on screen");
}

/** Taps the middle of the black ball as it is seen, and checks that the page means that point. */
async function assertTapHits(page, ball, ratio) {
  const box = await find(page, isBlack);
  const middle = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const tap = () => page.touchscreen.tap(...middle.map((at) => at / ratio));
  const { x, y } = await page.commandFrom("spawn", tap);
  const pixelsToUnit = (box.right - box.left) / ratio / (2 * ball.radius);
  const missed = Math.hypot(x - ball.x, y - ball.y) * pixelsToUnit;
  assert.ok(missed <= 1, `a tap missed by ${missed} pixels`);
  return box;
}

/** Waits for the frames in which a new size is noticed and then drawn. */
const settle = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });

test("the picture", async (t) => {
  const server = await serveZones(t, [STILL]);
  // Taps are still sent, but add no balls.
  await server.host({ type: "lock" });
  const browser = await launchBrowser(t);
  const open = (options) =>
    openPlayer(browser, server.url, { ...PHONE, reducedMotion: "reduce", ...options });

  for (const ratio of [1, 1.25, 2.625, 3]) {
    await t.test(
      `is sharp and takes exact taps at pixel ratio ${ratio}, either way up`,
      async () => {
        const page = await open({ deviceScaleFactor: ratio });
        for (const viewport of [PHONE.viewport, { width: 640, height: 360 }]) {
          await page.setViewportSize(viewport);
          await settle(page);
          const { left, right, top, image } = await assertTapHits(page, BALL, ratio);
          const above = image.data[4 * ((top - 3) * image.width + ((left + right) >> 1))];
          assert.ok(above > 190, `the ball's edge is blurred: ${above}`);
          const widths = await page
            .locator("canvas")
            .evaluateAll((all) =>
              all.map((each) => each.width - each.getBoundingClientRect().width * devicePixelRatio),
            );
          assert.ok(widths.every((gap) => Math.abs(gap) <= 0.5));
        }
        await page.close();
      },
    );
  }

  await t.test("is not drawn again while nothing moves", async () => {
    const page = await open();
    await find(page, isBlack);
    await settle(page);
    const frames = (await page.framesOf("still")).length;
    const heard = page.traffic.received.length + page.traffic.snapshots;
    await until(() => page.traffic.received.length + page.traffic.snapshots > heard + 2);
    await settle(page);
    assert.equal((await page.framesOf("still")).length, frames);
    await page.close();
  });

  await t.test("is drawn in 2D without WebGL", async () => {
    const hideWebgl = () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      };
    };
    const page = await open({ before: (opening) => opening.addInitScript(hideWebgl) });
    await find(page, isBlack);
    assert.deepEqual([await page.framesOf("still"), page.errors], [[], []]);
    await page.close();
  });

  await t.test("goes on when WebGL is lost, and takes it up again", async () => {
    const page = await open();
    await find(page, isBlack);
    const context = await page
      .locator("canvas")
      .nth(1)
      .evaluateHandle((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context"));
    await context.evaluate((extension) => extension.loseContext());
    await server.host({ type: "spawn", ...BALL, x: 600, color: "#ff0000" });
    const isRed = (red, green, blue) => red > 240 && green + blue < 40;
    await find(page, isRed);
    const frames = (await page.framesOf("still")).length;
    await context.evaluate((extension) => extension.restoreContext());
    await until(async () => (await page.framesOf("still")).length > frames);
    await find(page, isRed);
    assert.deepEqual(page.errors, []);
    await page.close();
  });

  await t.test("shows meeting balls in gold", async () => {
    const { vx, vy, ...ball } = BALL;
    const balls = [ball, { ...ball, x: ball.x + 10 }];
    await server.host({ type: "pause" });
    await server.host({
      type: "set_scene",
      scene: { zones: [{ ...STILL, rule: "encounter", balls }] },
    });
    await server.host({ type: "step" });
    const page = await open();
    await find(page, isGold);
    await page.close();
  });

  await t.test("zooms and pans in a big world, and taps stay exact", async () => {
    const ball = { ...BALL, x: 4100, y: 3050, radius: 60 };
    const zone = { name: "big", rule: "solid", width: 8000, height: 6000, balls: [ball] };
    await server.host({ type: "set_scene", scene: { zones: [zone] } });
    await server.host({ type: "step" });
    const page = await open();
    for (let step = 0; step < 4; step++) await page.button("Zoom in").tap();
    await settle(page);
    const before = await assertTapHits(page, ball, 1);

    const [x, y] = await page.pointIn("big", 0.3, 0.7);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 50, y + 30);
    await page.mouse.up();
    await settle(page);
    const panned = await assertTapHits(page, ball, 1);
    assert.ok(Math.hypot(panned.left - before.left + 50, panned.top - before.top - 30) < 2);

    const touch = await page.context().newCDPSession(page);
    const middle = { x: (panned.left + panned.right) / 2, y: (panned.top + panned.bottom) / 2 };
    const fingers = (gap) => [-gap, gap].map((dx, id) => ({ id, x: middle.x + dx, y: middle.y }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settle(page);
    const pinched = await assertTapHits(page, ball, 1);
    assert.ok(Math.abs((pinched.right - pinched.left) / (panned.right - panned.left) - 2) < 0.2);
    assert.equal(page.traffic.sent.filter(({ type }) => type === "spawn").length, 3);
  });

  await t.test("shows a crowd close up on the big screen, and visits a player's ball", async () => {
    const zone = { name: "crowd", rule: "solid", width: 9000, height: 6000, count: 5100 };
    const still = { ...zone, radius: [6, 6], speed: [0, 0] };
    await server.host({ type: "set_scene", scene: { zones: [still] } });
    await server.host({ type: "unlock" });
    await server.host({ type: "resume" });
    const page = await openPage(browser, `${server.url}screen`, {
      ...LAPTOP,
      colorScheme: "light",
    });
    const { token } = (await server.api("api/players", { body: {} })).body;
    const body = { type: "spawn", x: 500, y: 5000, vx: 0, vy: 0, radius: 6, color: "#000000" };
    assert.equal((await server.api("api/commands", { token, body })).body.type, "ack");
    // Seen whole, that ball would be a single pixel.
    await find(page, isBlack, 15);
    assert.deepEqual(page.errors, []);
  });
});

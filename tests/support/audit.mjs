import assert from "node:assert/strict";
import axe from "axe-core";
import { PNG } from "pngjs";

/** Fails on any axe violation in the page as it stands, in the light theme or the dark one. */
export async function assertAccessible(page, what) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    // Without motion, nothing is measured half faded in.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor({ state: "attached" });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    assert.deepEqual(found, [], `${what}, ${colorScheme}: ${found.join("\n")}`);
  }
}

/** What a page or locator looks like: `{width, height, data}`, with four bytes a pixel. */
export async function pixelsOf(target, options) {
  return PNG.sync.read(await target.screenshot(options));
}

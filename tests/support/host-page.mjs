import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { getTestContext } from "node:test";
import { openPage } from "./browser.mjs";
import { HOST_TOKEN } from "./server.mjs";

/** Waits until the elements that `locator` matches have exactly these texts. */
export function expectTexts(locator, expected) {
  const check = async () => assert.deepEqual(await locator.allTextContents(), expected);
  return getTestContext().waitFor(check, { interval: 20, timeout: 60_000 });
}

/** Opens the host's link, and gives the page with a few steps that its tests share. */
export async function openHost(browser, url, options = {}) {
  const page = await openPage(browser, `${url}host#token=${HOST_TOKEN}`, {
    viewport: { width: 760, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  await page.locator("[data-connection=live]").waitFor();
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  return Object.assign(page, {
    button,
    field: (name) => page.getByLabel(name, { exact: true }).filter({ visible: true }),
    section: (name) => page.getByRole("tab", { name, exact: true }).click(),
    /** Presses a button that asks first, and answers. */
    async confirm(name, answer = name) {
      await button(name).click();
      await button(answer, page.getByRole("dialog")).click();
    },
    /** Presses a button that saves a file, and gives `{name, path, text}`. */
    async save(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      const path = await download.path();
      return { name: download.suggestedFilename(), path, text: await readFile(path, "utf8") };
    },
    /** Presses a button that opens a file, and picks one with these bytes. */
    async load(name, file, buffer) {
      const [picker] = await Promise.all([page.waitForEvent("filechooser"), button(name).click()]);
      await picker.setFiles({ name: file, mimeType: "text/plain", buffer });
    },
    /** The note that is read out with a field, once that field is marked as wrong. */
    async errorBeside(name) {
      const field = page.field(name).and(page.locator("[aria-invalid=true]"));
      return page.locator(`[id="${await field.getAttribute("aria-describedby")}"]`).textContent();
    },
  });
}

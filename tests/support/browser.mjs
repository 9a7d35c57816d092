import { existsSync, readdirSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { atEnd, ROOT } from "./server.mjs";

export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const file = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((each) => existsSync(each));
  if (!file) throw new Error(`${names[0]} is not on PATH`);
  return file;
}

export async function launchBrowser(t, args = []) {
  const browser = await chromium.launch({
    executablePath: process.env.BALLWORLD_CHROMIUM ?? findProgram("chromium", "google-chrome"),
    args: ["--disable-quic", ...args],
  });
  atEnd(t, () => browser.close());
  return browser;
}

/**
 * Serves scripts and styles from the folder in BALLWORLD_PAGES, to try a change without a C++ build.
 * The document stays the server's, since Chromium lets only a page from loopback connect to it.
 */
async function useUnembeddedPages(context, folder) {
  const assets = resolve(ROOT, folder, "assets");
  const unhashed = (name) => name.replace(/^(?!chunk)(\w+)-\w+/, "$1");
  await context.route("**/assets/*", (route) => {
    const asked = unhashed(basename(route.request().url()));
    const name = readdirSync(assets).find((each) => unhashed(each) === asked);
    return name ? route.fulfill({ path: join(assets, name) }) : route.continue();
  });
}

/**
 * Opens `url` as a new visitor, with Playwright's context `options`. `before(page)` runs ahead of
 * the first request. Script errors gather in `page.errors`.
 */
export async function openPage(browser, url, { before, ...options } = {}) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  context.setDefaultTimeout(60_000);
  if (process.env.BALLWORLD_PAGES) await useUnembeddedPages(context, process.env.BALLWORLD_PAGES);
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error));
  await before?.(page);
  await page.goto(url);
  return page;
}

import { existsSync } from "node:fs";
import { delimiter, extname, join, resolve } from "node:path";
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

/** Serves the pages from the folder in BALLWORLD_PAGES, to try a change without a C++ build. */
async function useUnembeddedPages(context, folder) {
  const isPage = ({ pathname }) => /^\/(|screen|overlay|host|assets\/.*)$/.test(pathname);
  await context.route(isPage, (route) => {
    const name = new URL(route.request().url()).pathname.slice(1) || "index";
    return route.fulfill({ path: resolve(ROOT, folder, extname(name) ? name : `${name}.html`) });
  });
  await context.grantPermissions(["local-network-access"]);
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

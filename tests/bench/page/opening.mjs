import { scoped } from "../../support/bench.mjs";
import { launchBrowser, openPage } from "../../support/browser.mjs";
import { PHONE } from "../../support/player-page.mjs";
import { startProxy } from "../../support/proxy.mjs";
import { startServer, until } from "../../support/server.mjs";

const RUNS = 5;
const TARGET_MS = 2000;
const ROUND_TRIPS_MS = [0, 150];

/** Runs in the page: presses the drop button as soon as there is one, and notes the ack's time. */
function playAtOnce() {
  const observer = new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("button")];
    const drop = buttons.find(({ textContent }) => textContent === "Drop a ball");
    if (!drop) return;
    observer.disconnect();
    drop.click();
  });
  observer.observe(document, { childList: true, subtree: true });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (typeof data === "string" && JSON.parse(data).balls) window.played = performance.now();
      });
    }
  };
}

await scoped(async (scope) => {
  const link = await startProxy(scope, await startServer(scope));
  const browser = await launchBrowser(scope);
  console.log(
    `From opening the link, with no cache, to a drop's ack; the target is ${TARGET_MS} ms.`,
  );
  for (const roundTrip of ROUND_TRIPS_MS) {
    link.delayMs = () => roundTrip;
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const before = (opening) => opening.addInitScript(playAtOnce);
      const page = await openPage(browser, link.url, { ...PHONE, before });
      times.push(await until(() => page.evaluate("window.played")));
      await page.context().close();
    }
    times.sort((a, b) => a - b);
    const [median, worst] = [times[RUNS >> 1], times[RUNS - 1]].map(Math.round);
    console.log(`round trip ${roundTrip} ms: median ${median} ms, worst ${worst} ms`);
  }
});

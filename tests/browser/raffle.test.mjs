import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible } from "../support/audit.mjs";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { expectTexts, openHost } from "../support/host-page.mjs";
import { openPlayer, PHONE } from "../support/player-page.mjs";
import { ballworld, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const NAMES = ["Table 4", "<b>x</b>", "小球 🎈"];

async function openPhone(browser, url, name) {
  const phone = await openPlayer(browser, url, PHONE);
  await phone.getByRole("button", { name: /Your name and colour/ }).tap();
  await phone.getByLabel("Name", { exact: true }).fill(name);
  await phone.getByRole("button", { name: "Save" }).tap();
  await phone.getByRole("dialog").waitFor({ state: "detached" });
  return phone;
}

test("raffles", async (t) => {
  const args = ["--public-url", "https://party.example/"];
  const server = await startServer(t, { scene: "plinko", args });
  const watcher = await join(t, server);
  const raffle = () => watcher.latest("raffle").raffle;
  const browser = await launchBrowser(t);
  const host = await openHost(browser, server.url);
  const screen = await openPage(browser, `${server.url}screen`, {
    viewport: { width: 800, height: 450 },
    reducedMotion: "reduce",
  });
  await host.section("Raffle");
  t.afterEach(() => server.host({ type: "end_raffle" }));

  await t.test(
    "three phones enter, the screen reveals, the host redraws and verifies",
    async () => {
      await host.button("Open the raffle").click();
      assert.equal(await host.errorBeside("Prizes"), "Name at least one prize.");
      await host.field("Prizes").fill(`Mug\n${"x".repeat(99)}`);
      await host.button("Open the raffle").click();
      await host.getByText("Prize 2 is longer than").waitFor();
      await host.field("Prizes").fill("Headphones\n\n Mug \n");
      await host.button("Open the raffle").click();
      await screen.getByText("Scan to enter").waitFor();
      await expectTexts(screen.locator(".prizes bdi"), ["Headphones", "Mug"]);

      const phones = new Map();
      for (const name of NAMES) {
        phones.set(name, await openPhone(browser, server.url, name));
        await phones.get(name).getByRole("button", { name: "Enter the raffle" }).tap();
        await phones.get(name).getByText(`You are in, as ${name}.`).waitFor();
      }
      await expectTexts(screen.locator(".entrants li"), NAMES.toReversed());
      await assertAccessible(screen, "entrants");
      await assertAccessible(host, "entries");

      await host.confirm("Close entries");
      await watcher.waitFor("raffle", (message) => message.raffle?.phase === "closed");
      const { seed_hash, closing_hash } = raffle();
      await expectTexts(screen.locator(".hashes code"), [seed_hash, closing_hash]);
      assert.equal(await screen.locator(".qr-code").count(), 0);

      await host.field("Countdown").selectOption("3 seconds");
      await screen.evaluate(() => {
        window.counted = new Set();
        const note = () => window.counted.add(document.querySelector("[role=timer]")?.textContent);
        new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
      });
      await host.confirm("Start the draw");
      await until(() => raffle().phase === "finished");
      const [first, second] = raffle().winners.map(({ name }) => name);
      await expectTexts(screen.locator(".reveal .winner-name"), [first, second]);
      assert.deepEqual(await screen.evaluate("[...counted].filter(Boolean)"), ["3", "2", "1"]);
      await phones.get(first).getByText("You won Headphones!").waitFor();
      await phones.get(second).getByText("You won Mug!").waitFor();

      const third = NAMES.find((name) => name !== first && name !== second);
      await host.confirm(`Redraw ${first}`, "Redraw");
      await expectTexts(screen.locator(".reveal .winner-name"), [third, second]);
      await screen.getByText(`in place of ${first}`).waitFor();
      await phones.get(third).getByText("You won Headphones!").waitFor();
      for (const phone of phones.values()) {
        assert.deepEqual(phone.errors, []);
        await phone.close();
      }
      await assertAccessible(screen, "winners");
      await assertAccessible(host, "winners");

      const record = await host.save("Record");
      const command = await host.field("Command that checks the record").inputValue();
      assert.equal(command, `ballworld verify ${record.name} --expect ${closing_hash}`);
      const verified = await ballworld(["verify", record.path, "--expect", closing_hash]);
      assert.equal(verified.status, 0, verified.stderr);

      await host.confirm("Finish");
      await screen.getByText("Scan to play").waitFor();
    },
  );

  await t.test("a name list reads the same however it was saved", async () => {
    const text = "Zoë\r\n\r\n小球\r\nTable 4\r\n";
    const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
    await host.getByLabel("A list of names").check();
    for (const bytes of [Buffer.from(`\uFEFF${text}`), utf16, Buffer.from(utf16).swap16()]) {
      await host.field("Names").fill("");
      await host.load("Load a text or CSV file", "names.txt", bytes);
      await until(() => host.field("Names").inputValue());
      await host.button("Open the raffle").click();
      await expectTexts(screen.locator(".entrants li"), ["Table 4", "小球", "Zoë"]);
      await host.confirm("Abandon");
      await screen.getByText("Scan to play").waitFor();
    }
  });

  await t.test("a list in a legacy encoding is refused, and a repeated name is shown", async () => {
    await host.load("Load a text or CSV file", "names.txt", Buffer.from("Ren\xE9e\n", "latin1"));
    await until(async () => (await host.field("Names").inputValue()).startsWith("Ren"));
    await host.button("Open the raffle").click();
    assert.match(await host.errorBeside("Names"), /UTF-8/);

    await host.field("Names").fill("Table 1\nTable 2\nTable 1");
    await host.button("Open the raffle").click();
    assert.match(await host.getByRole("alert").textContent(), /more than one chance.*Table 1$/);
    await host.confirm("Abandon");
  });

  await t.test("entry codes are saved and printed, and a ticket's link enters", async () => {
    await host.getByLabel("Code holders").check();
    await host.field("Number of codes").fill("5");
    await host.button("Open the raffle").click();
    const codes = (await host.save("Save as text")).text.trim().split("\r\n");
    assert.equal(new Set(codes).size, 5);

    await host.evaluate(() => {
      window.print = () => {};
    });
    await host.button("Print tickets").click();
    await expectTexts(host.locator(".tickets code"), codes);

    const phone = await openPlayer(browser, `${server.url}#code=${codes[0]}`, PHONE);
    await phone.getByRole("button", { name: "Enter the raffle" }).tap();
    await host.getByText("4 of 5 unused").waitFor();
    await phone.close();
    await host.confirm("Abandon");
  });

  await t.test("every raffle stays in the history", async () => {
    await host.section("History");
    const states = host.locator(".records h3", { hasText: "Raffle" }).locator(".badge");
    await expectTexts(states, [...Array(5).fill("Abandoned"), "Drawn"]);
    assert.deepEqual([...host.errors, ...screen.errors], []);
  });
});

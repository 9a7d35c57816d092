import assert from "node:assert/strict";
import { hash, verify as verifySignature } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { describe, test } from "node:test";
import { ballworld, HOST_TOKEN, LONG, startServer, tempFolder, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const sha256 = (text) => hash("sha256", text);
const numbered = (count) => Array.from({ length: count }, (_, i) => `Player ${i + 1}`).join("\n");

async function reaches(socket, check) {
  const matches = typeof check === "string" ? (raffle) => raffle.phase === check : check;
  return (await socket.waitFor("raffle", ({ raffle }) => raffle && matches(raffle))).raffle;
}

async function ack(answer) {
  const message = await answer;
  assert.equal(message.type, "ack", message.message);
  return message;
}

function verify(t, record, ...args) {
  const file = joinPath(tempFolder(t), "raffle.json");
  writeFileSync(file, typeof record === "string" ? record : JSON.stringify(record));
  return ballworld(["verify", file, ...args]);
}

describe("raffles", { concurrency: true }, () => {
  test("the host can find an entrant whose phone has gone to sleep", async (t) => {
    const server = await startServer(t);
    await ack(server.host({ type: "open_raffle", prizes: ["Mug"] }));
    const { token } = (await server.api("api/players", { body: { name: "Table 4" } })).body;
    await server.api("api/commands", { body: { type: "enter" }, token });
    const listed = async () =>
      (await server.api("api/players", { token: HOST_TOKEN })).body.players.map(({ name }) => name);
    assert.deepEqual(await listed(), ["Table 4"]);
    await ack(server.host({ type: "end_raffle" }));
    assert.deepEqual(await listed(), []);
  });

  test("a new name goes to the right entrant after an earlier one is removed", async (t) => {
    const server = await startServer(t);
    await ack(server.host({ type: "open_raffle", prizes: ["Mug"] }));
    const phones = await Promise.all([1, 2, 3].map((n) => join(t, server, { name: `Table ${n}` })));
    for (const phone of phones) await ack(phone.command({ type: "enter" }));
    await ack(server.host({ type: "kick", player: phones[0].welcome.player.id }));
    await ack(phones[1].command({ type: "profile", name: "Table 9" }));
    const { entrants } = (await server.api("api/raffles/1")).body;
    assert.deepEqual(
      entrants.map(({ name }) => name),
      ["Table 9", "Table 3"],
    );
  });

  test("phones enter, the balls fall, a winner is redrawn and the record verifies", async (t) => {
    const server = await startServer(t);
    const screen = await join(t, server, { snapshots: "json", zones: ["plinko"] });
    const phones = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((n) => join(t, server, { name: `Table ${n}` })),
    );
    assert.equal((await phones[0].command({ type: "enter" })).type, "error");
    const opening = { type: "open_raffle", prizes: ["Mug", "Cap", "Pen"] };
    assert.equal((await phones[0].command(opening)).code, "unauthorized");
    const { raffle: id } = await ack(server.host(opening));
    const opened = await reaches(screen, "open");
    for (const phone of phones) await ack(phone.command({ type: "enter" }));

    const reloaded = await join(t, server, { token: phones[0].welcome.token });
    assert.equal(reloaded.welcome.player.entered, id);
    assert.equal((await reloaded.command({ type: "enter" })).code, "already_entered");
    const [renamed, kicked] = phones.slice(4).map((phone) => phone.welcome.player.id);
    await ack(server.host({ type: "rename", player: renamed, name: "Polite" }));
    await ack(server.host({ type: "kick", player: kicked }));
    await ack(server.host({ type: "close_raffle" }));
    const closed = await reaches(screen, "closed");
    assert.deepEqual(closed.entrants, ["Table 1", "Table 2", "Table 3", "Table 4", "Polite"]);
    assert.equal((await screen.command({ type: "enter" })).code, "entries_closed");

    const [inFlight] = (await ack(phones[1].command({ type: "drop" }))).balls;
    await ack(server.host({ type: "start_raffle", countdown: 1 }));
    await until(() => phones[1].events.some((event) => event.ball === inFlight));
    assert.equal((await phones[1].command({ type: "drop" })).code, "raffle_running");
    for (const change of [{ type: "clear" }, { type: "set_scene", scene: "pit" }, opening]) {
      assert.equal((await server.host(change)).code, "raffle_running", change.type);
    }
    await ack(phones[1].command({ type: "spawn", zone: "bounce" }));
    const { balls } = (await screen.waitFor("snapshot", (s) => s.zones[0].balls.length === 5))
      .zones[0];

    const finished = await reaches(screen, "finished");
    assert.equal(sha256(finished.seed), opened.seed_hash);
    for (const winner of finished.winners) {
      assert.equal(balls.find((ball) => ball.id === winner.ball).player, winner.player);
    }
    const earlier = screen.messages.filter(({ raffle }) => raffle?.phase !== "finished");
    assert.ok(!JSON.stringify(earlier).includes(finished.seed));
    assert.deepEqual(screen.latest("scene").scene, screen.welcome.scene);
    const [next] = (await ack(phones[1].command({ type: "drop" }))).balls;
    assert.ok(balls.every((ball) => ball.id < next));

    await ack(server.host({ type: "redraw", place: 2 }));
    const redrawn = await reaches(screen, (raffle) => raffle.winners[1]?.replaced.length === 1);
    assert.ok(finished.winners.every((winner) => winner.name !== redrawn.winners[1].name));
    await ack(server.host({ type: "end_raffle" }));
    await until(() => screen.latest("raffle").raffle === null);

    const record = (await server.api(`api/raffles/${id}`)).body;
    const checked = await verify(t, record, "--expect", closed.closing_hash.toUpperCase());
    assert.equal(checked.status, 0, checked.stdout);
    assert.ok(checked.stdout.includes(`2. "${redrawn.winners[1].name}" wins "Cap", redrawn`));
    record.winners[0].name = "Someone else";
    assert.equal((await verify(t, record, "--expect", closed.closing_hash)).status, 1);
  });

  test("a crash at each stage changes neither the entrants nor the winners", async (t) => {
    let server = await startServer(t, { scene: "plinko" });
    const crash = async () => {
      await server.stop("SIGKILL");
      server = await server.restart();
      return join(t, server);
    };
    const { raffle: id, codes } = await ack(
      server.host({ type: "open_raffle", prizes: ["Mug", "Cap"], codes: 9 }),
    );
    for (const code of codes.slice(1)) {
      await ack((await join(t, server)).command({ type: "enter", code }));
    }

    let viewer = await crash();
    assert.equal((await reaches(viewer, "open")).entrant_count, 8);
    assert.equal((await viewer.command({ type: "enter", code: codes[1] })).code, "bad_code");
    const path = `api/raffles/${id}/codes`;
    assert.equal((await server.api(path)).status, 401);
    const listed = (await server.api(path, { token: HOST_TOKEN })).body.codes;
    assert.deepEqual(
      listed.filter(({ used }) => !used),
      [{ code: codes[0], used: false }],
    );
    await ack(server.host({ type: "start_raffle", countdown: 1 }));
    const { closing_hash } = await reaches(viewer, "countdown");

    viewer = await crash();
    const seen = await reaches(viewer, (raffle) => raffle.winners.length > 0);
    const finished = await reaches(await crash(), "finished");
    assert.deepEqual(finished.winners[0], seen.winners[0]);
    assert.deepEqual(await reaches(await crash(), "finished"), finished);

    const record = (await server.api(`api/raffles/${id}`)).body;
    const checked = await verify(t, record, "--expect", closing_hash);
    assert.equal(checked.status, 0, checked.stdout);
    assert.match(checked.stdout, /simulated again/);
  });

  test("a list's record follows the published method, and --seed plays no part", async (t) => {
    const server = await startServer(t, { scene: "galton", args: ["--seed", "1"] });
    const twin = await startServer(t, { scene: "galton", args: ["--seed", "1"] });
    const count = LONG ? 10_000 : 150;
    const opening = {
      type: "open_raffle",
      prizes: ["小球 🎈"],
      names: `Name\r\n${numbered(count)}`,
    };
    const { raffle: id } = await ack(server.host(opening));
    await ack(twin.host(opening));
    await ack(twin.host({ type: "end_raffle" }));
    assert.equal((await twin.api("api/raffles")).body.raffles[0].phase, "abandoned");
    const abandoned = (await twin.api(`api/raffles/${id}`)).body;
    assert.match((await verify(t, abandoned)).stdout, /FAILED.*abandoned/);

    const viewer = await join(t, server);
    await ack(server.host({ type: "start_raffle", countdown: 0 }));
    assert.equal((await server.api(`api/raffles/${id}`)).body.seed, undefined);
    await reaches(viewer, "finished");
    const record = (await server.api(`api/raffles/${id}`)).body;
    assert.notEqual(record.seed, abandoned.seed);
    assert.equal(record.entrants.length, count);

    const joined = (fields) =>
      fields.map((field) => `${Buffer.byteLength(String(field))}:${field},`).join("");
    const terms = joined([
      ...["ballworld raffle 1", record.id, record.physics, record.seed_hash, record.public_key],
      ...[record.board, record.prizes.length, ...record.prizes],
      ...record.entrants.flatMap(({ name, player }) => [name, player]),
    ]);
    assert.equal(sha256(terms), record.closing_hash);
    const x = Buffer.from(record.public_key, "hex").toString("base64url");
    const key = { key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" };
    const outcome = Buffer.from(joined([record.closing_hash, ...record.order]));
    assert.ok(verifySignature(null, outcome, key, Buffer.from(record.signature, "hex")));
    const lots = record.entrants.map((_, i) =>
      sha256(`${record.seed}:${record.closing_hash}:${i}`),
    );
    assert.deepEqual(
      record.deal.map((entrant) => lots[entrant]),
      lots.toSorted(),
    );
    assert.equal(record.winners[0].name, record.entrants[record.deal[record.order[0]]].name);
    const saved = `\uFEFF${JSON.stringify(record, null, 2).replaceAll("\n", "\r\n")}`;
    assert.equal((await verify(t, saved)).status, 0);
  });

  test("verify names what is wrong with its input", async (t) => {
    for (const [run, cause] of [
      [ballworld(["verify", joinPath(tempFolder(t), "absent.json")]), /No such file/],
      [verify(t, "<html>"), /not a raffle record.*line 1/],
      [verify(t, "[".repeat(100_000)), /nested too deeply/],
      [verify(t, { ballworld_raffle: 2 }), /newer/],
      [verify(t, {}, "--expect", "9f3a"), /--expect/],
    ]) {
      const { status, stderr } = await run;
      assert.equal(status, 2);
      assert.match(stderr, cause);
    }
  });
});

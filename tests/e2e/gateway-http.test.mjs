import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { describe, test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { metric, rawExchange } from "../support/network.mjs";
import { ballworld, HOST_TOKEN, startServer, tempFolder } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

/** Unlike `fetch`, this sends any header, follows no redirect and decodes nothing. */
async function ask(server, path, headers = {}, method = "GET", body = undefined) {
  const sent = request(new URL(path, server.url), { method, headers, agent: false }).end(body);
  const [response] = await once(sent, "response");
  const bytes = Buffer.concat(await response.toArray());
  return { status: response.statusCode, headers: response.headers, bytes, text: `${bytes}` };
}

describe("HTTP", { concurrency: true }, () => {
  test("pages have a strict policy, compression and validators", async (t) => {
    const server = await startServer(t);
    const page = await ask(server, "screen");
    assert.match(page.headers["content-security-policy"], /^default-src 'self';/);
    assert.doesNotMatch(page.headers["content-security-policy"], /unsafe|\*/);
    assert.equal(page.headers["cache-control"], "no-cache");
    assert.equal((await ask(server, "screen", { "if-none-match": page.headers.etag })).status, 304);
    assert.equal((await ask(server, "screen/?a=1")).headers.location, "../screen?a=1");
    const head = await ask(server, "screen", {}, "HEAD");
    assert.equal(Number(head.headers["content-length"]), page.bytes.length);

    const [script] = page.text.match(/assets\/[^"]+\.js/);
    const plain = await ask(server, script);
    assert.match(plain.headers["cache-control"], /immutable/);
    const coded = async (offer) => (await ask(server, script, { "accept-encoding": offer })).bytes;
    assert.deepEqual(brotliDecompressSync(await coded("gzip, br")), plain.bytes);
    assert.deepEqual(gunzipSync(await coded("br;q=0, gzip;q=0.5")), plain.bytes);
  });

  test("a link opens whatever has been added to its query", async (t) => {
    const server = await startServer(t);
    for (const query of ["?campaign=a|b", "?list[]=1", "?id={id}", "?offer=50%"]) {
      assert.equal((await ask(server, query)).status, 200, query);
      const referer = `https://example.com/plinko/screen${query}`;
      const { url } = JSON.parse((await ask(server, "api/join", { referer })).text);
      assert.equal(url, "https://example.com/plinko/");
    }
  });

  test("bad requests get a coded refusal, which the metrics count", async (t) => {
    const server = await startServer(t);
    const big = JSON.stringify({ type: "drop", zone: "x".repeat(5000) });
    for (const [status, code, ...what] of [
      [404, "not_found", "nothing"],
      [404, "not_found", "api/raffles/1/nothing"],
      [405, "bad_request", "api/commands"],
      [400, "bad_request", "ws"],
      [400, "bad_request", "api/commands", {}, "POST", '{"type":"subscribe"}'],
      [401, "unauthorized", "api/stats"],
      [401, "unauthorized", "api/results.csv"],
      [413, "too_large", "api/commands", {}, "POST", big],
      [413, "too_large", "api/commands", { "transfer-encoding": "chunked" }, "POST", big],
      [413, "too_large", "", { cookie: "x".repeat(40_000) }],
    ]) {
      const answer = await ask(server, ...what);
      assert.deepEqual([answer.status, JSON.parse(answer.text).code], [status, code], what[0]);
    }
    assert.match(await rawExchange(server, "hello\r\n\r\n"), /^HTTP\/1.1 400 .*bad_request/s);
    assert.equal(await metric(server, 'refusals_total{code="too_large"}'), 3);
    assert.ok((await metric(server, "tick_duration_seconds_count")) > 0);
  });

  test("the host may send a large body, and results stream as CSV", async (t) => {
    const server = await startServer(t, { scene: "galton" });
    const authorization = `Bearer ${HOST_TOKEN}`;
    const drop = `{"type":"drop","count":6000}${" ".repeat(2_000_000)}`;
    const headers = { authorization, expect: "100-continue" };
    assert.equal((await ask(server, "api/commands", headers, "POST", drop)).status, 200);
    await server.host({ type: "clear" });

    const csv = await ask(server, "api/results.csv", { authorization });
    assert.equal(csv.headers["transfer-encoding"], "chunked");
    assert.equal(csv.text.trim().split("\n").length, 6001);
    const old = `GET /api/results.csv HTTP/1.0\r\nAuthorization: ${authorization}\r\n\r\n`;
    assert.ok((await rawExchange(server, old)).endsWith(csv.bytes.toString("latin1")));

    const stats = JSON.parse((await ask(server, "api/stats", { authorization })).text);
    assert.equal(stats.viewers, 0);
    assert.ok(!server.stderr.includes(HOST_TOKEN));
  });

  test("other origins are refused unless allowed", async (t) => {
    const friend = "https://friend.example";
    const server = await startServer(t, { args: ["--allow-origin", `${friend}/`] });
    const post = (origin) => ask(server, "api/commands", { origin }, "POST", '{"type":"drop"}');
    for (const origin of ["https://stranger.example", "null", "http://127.0.0.1:1"]) {
      assert.equal((await post(origin)).status, 403);
      await assert.rejects(openSocket(t, server, { origin }), /403/);
    }
    assert.equal((await post(new URL(server.url).origin)).status, 200);
    assert.equal((await post(friend)).headers["access-control-allow-origin"], friend);
    await openSocket(t, server, { origin: friend });
    const preflight = await ask(server, "api/commands", { origin: friend }, "OPTIONS");
    assert.match(preflight.headers["access-control-allow-headers"], /Authorization/);
  });

  test("health follows the server, and a bad address gets one clear line", async (t) => {
    const server = await startServer(t);
    await join(t, server);
    const listen = ["--listen", `127.0.0.1:${server.port}`];
    assert.equal((await ballworld(["health", ...listen])).status, 0);
    for (const [args, cause] of [
      [listen, /cannot listen on .*in use/],
      [["--listen", "8080"], /HOST:PORT/],
      [["--listen", "127.0.0.1:70000"], /HOST:PORT/],
      [["--listen", "127.0.0.1:0", "--public-url", "example.com"], /--public-url/],
    ]) {
      const { status, stderr } = await ballworld(["serve", "--data", tempFolder(t), ...args]);
      assert.equal(status, 2);
      assert.match(stderr, cause);
      assert.equal(stderr.trim().split("\n").length, 1);
    }
    await server.stop();
    assert.equal((await ballworld(["health", ...listen])).status, 1);
  });
});

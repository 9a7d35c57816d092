import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { test } from "node:test";
import { freePort } from "../support/network.mjs";
import {
  HOST_TOKEN,
  LONG,
  ROOT,
  runProgram,
  startProgram,
  startServer,
  tempFolder,
  until,
} from "../support/server.mjs";
import { openSocket } from "../support/socket.mjs";

const READ_TIMEOUT_SECONDS = LONG ? 60 : 4;

/** Runs the configuration in the docs in front of `server`. */
async function startNginx(t, server) {
  const folder = tempFolder(t);
  const port = await freePort();
  await runProgram("openssl", [
    ...["req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"],
    ...["-subj", "/CN=example.com", "-addext", "subjectAltName=DNS:example.com"],
    ...["-keyout", `${folder}/privkey.pem`, "-out", `${folder}/fullchain.pem`],
  ]);
  const documented = readFileSync(`${ROOT}/docs/proxy.md`, "utf8")
    .match(/```nginx\n(.*?)```/s)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":8080", `:${server.port}`)
    .replaceAll("/etc/ssl/example.com", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join("");
  const timeout = LONG ? "" : `proxy_read_timeout ${READ_TIMEOUT_SECONDS}s;`;
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; events {}
     http { access_log off; ${scratch} ${timeout} ${documented} }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const args = ["-e", "stderr", "-c", `${folder}/nginx.conf`];
  const nginx = startProgram(t, "nginx", args, { env });

  const host = `example.com:${port}`;
  const tls = { ca: readFileSync(`${folder}/fullchain.pem`), servername: "example.com" };
  async function fetchText(path, headers = {}) {
    const options = { ...tls, host: "127.0.0.1", port, path, headers: { host, ...headers } };
    const [response] = await once(get(options), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text };
  }
  await until(() => {
    assert.ok(nginx.running(), nginx.stderr);
    return fetchText("/").catch(() => null);
  }, "nginx");
  return {
    origin: `https://${host}`,
    fetchText,
    open: (origin) =>
      openSocket(
        t,
        { socketUrl: `wss://127.0.0.1:${port}/plinko/ws` },
        { ...tls, origin, headers: { host } },
      ),
  };
}

test("all works behind nginx, with TLS, under a sub-path", async (t) => {
  const { origin, fetchText, open } = await startNginx(t, await startServer(t));
  const base = `${origin}/plinko/`;
  assert.equal((await fetchText("/plinko")).headers.location, base);
  for (const page of ["", "screen", "overlay", "host"]) {
    const { text } = await fetchText(`/plinko/${page}`);
    const links = [...text.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)];
    assert.ok(links.length > 0);
    for (const [, link] of links) {
      assert.equal((await fetchText(new URL(link, base + page).pathname)).status, 200, link);
    }
  }
  for (const headers of [{}, { referer: `${base}screen?lang=en` }]) {
    assert.equal(JSON.parse((await fetchText("/plinko/api/join", headers)).text).url, base);
  }
  assert.equal((await fetchText("/plinko/metrics")).status, 403);
  await assert.rejects(open("https://stranger.example"), /403/);

  const socket = await open(origin);
  socket.send({ type: "hello", protocol: 1, host_token: HOST_TOKEN });
  const { balls } = await socket.command({ type: "drop" });
  await until(() => socket.binary.length > 0);
  await socket.command({ type: "clear" });
  await socket.command({ type: "pause" });
  assert.equal(JSON.parse((await fetchText("/plinko/api/results")).text).results[0].ball, balls[0]);

  const heartbeats = () => socket.messages.filter(({ type }) => type === "heartbeat").length;
  await until(() => heartbeats() > READ_TIMEOUT_SECONDS, "an idle spell", 180_000);
  assert.equal((await socket.command({ type: "resume" })).type, "ack");
});

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { startAuthority, startLiveEdge, startNats } from "../support/cluster.mjs";
import { freePort } from "../support/network.mjs";
import { atEnd, ROOT, startProgram, tempFolder, until } from "../support/server.mjs";
import { join, openSocket } from "../support/socket.mjs";

/** Answers every question with these addresses, as Docker does for a scaled service. */
async function startDns(t, addresses) {
  const dns = createSocket("udp4", (question, from) => {
    const header = [...question.subarray(0, 2), 0x81, 0x80, 0, 1, 0, addresses.length, 0, 0, 0, 0];
    const records = addresses.flatMap((address) => [
      ...[0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4],
      ...address.split(".").map(Number),
    ]);
    dns.send(
      Buffer.from([...header, ...question.subarray(12), ...records]),
      from.port,
      from.address,
    );
  }).bind(0, "127.0.0.1");
  await once(dns, "listening");
  atEnd(t, () => dns.close());
  return dns.address().port;
}

test("the cluster's nginx spreads clients over edges, and passes over a dead one", async (t) => {
  const nats = await startNats(t);
  await startAuthority(t, nats);
  const first = await startLiveEdge(t, nats, { listen: "127.0.0.2:0" });
  await startLiveEdge(t, nats, { listen: `127.0.0.3:${first.port}` });
  const folder = tempFolder(t);
  const port = await freePort();
  const config = readFileSync(joinPath(ROOT, "docker/cluster.nginx.conf"), "utf8")
    .replaceAll("/tmp/", `${folder}/`)
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.11", `127.0.0.1:${await startDns(t, ["127.0.0.2", "127.0.0.3"])}`)
    .replace("edge:8080", `edge:${first.port}`);
  writeFileSync(joinPath(folder, "nginx.conf"), config);
  startProgram(
    t,
    "nginx",
    ["-e", "stderr", "-c", joinPath(folder, "nginx.conf"), "-g", "daemon off; master_process off;"],
    { env: { PATH: `${process.env.PATH}:/usr/sbin` } },
  );
  const origin = `http://127.0.0.1:${port}`;
  const front = { socketUrl: `ws://127.0.0.1:${port}/ws` };
  await until(() =>
    fetch(`${origin}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );

  await openSocket(t, front, { origin });
  const viewers = await Promise.all(Array.from({ length: 40 }, () => join(t, front)));
  await first.stop("SIGKILL");
  const lost = await Promise.race(viewers.map((viewer) => viewer.closed.then(() => viewer)));
  const back = await Promise.all(
    Array.from({ length: 3 }, () => join(t, front, { token: lost.welcome.token })),
  );
  assert.equal(back[0].welcome.player.id, lost.welcome.player.id);
  assert.equal((await back[0].command({ type: "drop" })).type, "ack");
  await until(
    () => viewers.some((viewer) => viewer.events.length > 0),
    "a viewer on the live edge",
  );
});

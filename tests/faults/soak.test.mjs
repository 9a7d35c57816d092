import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { residentBytes, runLoad } from "../support/network.mjs";
import { LONG, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const MINUTES = 15;
// Enough commands to fill the memory of ids before the minute that is compared.
const SWARM = { viewers: 100, players: 30, drops: 40, spawns: 40, churn: 10, seconds: 60 };

test("memory and descriptors stay flat under churn", { skip: !LONG }, async (t) => {
  const server = await startServer(t);
  const { pid } = server.child;
  const descriptors = () => readdirSync(`/proc/${pid}/fd`).length;
  const megabytes = [];
  let idleDescriptors;

  for (let minute = 1; minute <= MINUTES; minute++) {
    const stalled = await join(t, server, { snapshots: "json", since: 0 });
    stalled.ws.pause();
    const report = await runLoad(server, SWARM);
    assert.deepEqual([report.lost_connections, report.unanswered], [0, 0]);
    await until(async () => (await server.api("api/state")).body.viewers === 0);
    // Spawned balls live for ten minutes, and a world that fills up would pass for a leak.
    await server.host({ type: "set_scene", scene: "arcade" });
    megabytes.push(residentBytes(pid) / 1e6);
    idleDescriptors ??= descriptors();
  }

  t.diagnostic(`resident MB each minute: ${megabytes.map((each) => each.toFixed(1)).join(" ")}`);
  // Until then it rightly grows, with the latest 20,000 command ids and SQLite's page caches.
  assert.ok(megabytes.at(-1) < 1.1 * megabytes[6], "memory grew");
  assert.ok(descriptors() <= idleDescriptors + 2, "descriptors leaked");
  assert.equal(await server.stop(), 0);
});

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { atEnd } from "./server.mjs";

/** A TCP proxy on loopback in front of `server`, which a test can make misbehave. */
export async function startProxy(t, server, prefix = "/") {
  const links = new Set();
  const listener = createServer({ noDelay: true }, (near) => {
    if (proxy.refusing) return near.destroy();
    const far = connect({ host: "127.0.0.1", port: server.port, noDelay: true });
    const link = { near, far, up: true, down: true, sent: Promise.resolve(), freeAt: 0 };
    links.add(link);
    near.on("data", (data) => link.up && far.write(unprefixed(data)));
    far.on("data", (data) => link.down && later(link, () => near.write(data), data.length));
    near.on("close", () => link.up && far.destroy());
    far.on("close", () => link.down && later(link, () => near.end()));
    for (const socket of [near, far]) socket.on("error", () => {});
  });

  function unprefixed(data) {
    const text = data.toString("latin1");
    const path = text.match(/^(?:GET|POST) (\S+) HTTP/)?.[1];
    if (path === undefined) return data;
    if (!path.startsWith(prefix)) proxy.strays.push(path);
    return Buffer.from(text.replace(prefix, "/"), "latin1");
  }

  function later(link, action, bytes = 0) {
    const now = performance.now();
    link.freeAt = Math.max(link.freeAt, now) + (1000 * bytes) / proxy.bytesPerSecond;
    const due = delay(link.freeAt - now + proxy.delayMs());
    link.sent = Promise.all([link.sent, due]).then(action);
  }

  await once(listener.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    url: `http://127.0.0.1:${listener.address().port}${prefix}`,
    /** Paths that were asked for outside `prefix`, the sub-path that the server is put under. */
    strays: [],
    socketUrl: `ws://127.0.0.1:${listener.address().port}${prefix}ws`,
    /** From the server. The proxy queues the rest without limit, which hides the delay from TCP. */
    bytesPerSecond: Number.POSITIVE_INFINITY,
    /** While set, new connections are ended at once. */
    refusing: false,
    /** Asked for each piece from the server. Pieces stay in order. */
    delayMs: () => 0,
    /** Open connections forward nothing more in the directions given, and stay open. */
    silence({ up = true, down = true } = {}) {
      for (const link of links) Object.assign(link, { up: !up, down: !down });
    },
    cut() {
      for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
      links.clear();
    },
  };
  atEnd(t, () => {
    listener.close();
    proxy.cut();
  });
  return proxy;
}

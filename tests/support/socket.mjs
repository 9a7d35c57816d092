import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { atEnd, until } from "./server.mjs";

/** A bare WebSocket that keeps all it receives. It has not said hello. */
export async function openSocket(t, server, options) {
  const ws = new WebSocket(server.socketUrl, options);
  atEnd(t, () => ws.terminate());
  const socket = {
    ws,
    messages: [],
    events: [],
    binary: [],
    /** Gives the close code. */
    closed: new Promise((done) => ws.on("close", done)),
    send: (message) => ws.send(typeof message === "string" ? message : JSON.stringify(message)),
    /** The first message so far, or to come, of that type and passing `check`. */
    waitFor: (type, check = () => true) =>
      until(() => socket.messages.find((each) => each.type === type && check(each)), type),
    latest: (type) => socket.messages.findLast((each) => each.type === type),
    /** Sends a command, and gives its `ack` or `error`. */
    command(command) {
      const { id = randomUUID() } = command;
      const from = socket.messages.length;
      socket.send({ ...command, id });
      return until(() => socket.messages.slice(from).find((each) => each.id === id), command.type);
    },
  };
  ws.on("message", (data, isBinary) => {
    if (isBinary) return socket.binary.push(data);
    const message = JSON.parse(data);
    socket.messages.push(message);
    if (message.type === "events") socket.events.push(...message.events);
  });
  await once(ws, "open");
  ws.on("error", () => {}); // a killed server resets the socket; `closed` tells
  return socket;
}

/** A socket that has been welcomed, as `socket.welcome`. It asks for no snapshots unless told. */
export async function join(t, server, hello = {}) {
  const socket = await openSocket(t, server);
  socket.send({ type: "hello", protocol: 1, snapshots: "none", ...hello });
  socket.welcome = await socket.waitFor("welcome");
  return socket;
}

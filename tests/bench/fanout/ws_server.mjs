// Node's ws, sending one buffer to each client 30 times a second. Usage: ws_server.mjs MESSAGE_BYTES

import { WebSocketServer } from "ws";

const snapshot = Buffer.alloc(Number(process.argv[2]), "x");
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, backlog: 4096 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}/`),
);
server.on("connection", (client) => client.on("error", () => {}).send('{"type":"welcome"}'));
setInterval(() => {
  for (const client of server.clients) client.send(snapshot);
}, 1000 / 30);

// usage: RELAY_TOKEN=… node chat-relay.mjs [URL] < chat
// Plays for the people in a chat. Lines are `name: !drop [x]` or `name: !enter [code]`.
import { createInterface } from "node:readline";
import { BallworldError, connect } from "ballworld";

const [url = "http://127.0.0.1:8080/"] = process.argv.slice(2);
const client = await connect(url, { token: process.env.RELAY_TOKEN, snapshots: "none" });
if (client.player?.role !== "relay") {
  console.error("RELAY_TOKEN must hold a token from the host's issue_relay_token");
  process.exit(2);
}

/** @type {(name: string, verb: string, word?: string) => Promise<string>} */
async function play(name, verb, word) {
  if (verb === "enter") {
    await client.send({ type: "enter", for: name, code: word });
    return "is in the raffle";
  }
  const x = Number.isFinite(Number(word)) ? Number(word) : undefined;
  const { landing } = await client.drop({ for: name, x });
  const { points, score } = await landing;
  return `won ${points}, and has ${score}`;
}

/** @type {Set<Promise<string>>} */
const plays = new Set();
for await (const line of createInterface({ input: process.stdin })) {
  // The name ends at the first colon, so that nobody can type another's.
  const [, name, verb, word] = line.match(/^([^:]+):\s*!(drop|enter)(?:\s+(\S+)|\s*$)/i) ?? [];
  if (!name) continue;
  const playing = play(name, verb.toLowerCase(), word).catch((error) => {
    if (error instanceof BallworldError) return `was refused: ${error.message}`;
    throw error;
  });
  plays.add(playing);
  playing.then((outcome) => {
    console.log(`${name.trim()} ${outcome}`);
    plays.delete(playing);
  });
}
await Promise.all(plays);
client.close();

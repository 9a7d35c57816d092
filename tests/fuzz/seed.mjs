// usage: node seed.mjs FUZZER FOLDER   Writes the project's examples as a fuzzer's first inputs.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");
const examples = (name) => JSON.parse(readFileSync(join(root, "protocol/examples", name)));
const withLength = ({ hex }) => (hex.length / 2).toString(16).padStart(4, "0") + hex;

const seeds = {
  fuzz_message() {
    const { guest, host, refused } = examples("messages.json");
    const messages = [...guest, ...host, ...refused.map((each) => each.message)];
    return [...messages.map((each) => JSON.stringify(each)), " Cafe\u0301 小球 🎈"];
  },
  fuzz_snapshot() {
    const { stream, malformed } = examples("snapshots.json");
    return [stream, ...[...stream, ...malformed].map((each) => [each])].map((messages) =>
      Uint8Array.fromHex(messages.map(withLength).join("")),
    );
  },
  fuzz_scene() {
    const files = globSync("server/scenes/*.{json,jsonc}", { cwd: root });
    return files.map((file) => readFileSync(join(root, file)));
  },
};

const [name, folder] = process.argv.slice(2);
for (const [index, seed] of seeds[name]().entries()) {
  writeFileSync(join(folder, `seed-${index}`), seed);
}

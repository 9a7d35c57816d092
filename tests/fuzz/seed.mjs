// usage: node seed.mjs FUZZER FOLDER   Writes the project's examples as a fuzzer's first inputs.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = new URL("../../", import.meta.url);
const examples = (name) => JSON.parse(readFileSync(new URL(`protocol/examples/${name}`, root)));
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
      Buffer.from(messages.map(withLength).join(""), "hex"),
    );
  },
  fuzz_scene() {
    const folder = new URL("server/scenes/", root);
    const files = readdirSync(folder).filter((file) => /\.jsonc?$/.test(file));
    return files.map((file) => readFileSync(new URL(file, folder)));
  },
};

const [name, folder] = process.argv.slice(2);
for (const [index, seed] of seeds[name]().entries()) {
  writeFileSync(join(folder, `seed-${index}`), seed);
}

// usage: node bot.mjs [URL] [DROPS]   Asks where the odds are best, and plays there.
import { connect } from "ballworld";

const [url = "http://127.0.0.1:8080/", drops = "5"] = process.argv.slice(2);
const client = await connect(url, { name: "Node bot", events: "mine", snapshots: "none" });

const board = client.scene?.zones.find((zone) => zone.geometry.mouth);
if (!board?.geometry.mouth) throw new Error("this scene has no board");
const { mouth, slots } = board.geometry;

const aims = await Promise.all(
  [0.1, 0.3, 0.5].map(async (share) => {
    const x = Math.round(mouth.left + share * (mouth.right - mouth.left));
    const odds = await client.api.odds({ zone: board.name, x });
    const points = odds.slots.reduce((sum, count, slot) => sum + count * slots[slot].points, 0);
    return { x, expected: points / odds.drops };
  }),
);
const [best] = aims.sort((a, b) => b.expected - a.expected);
console.log(`aiming at ${best.x}, for ${best.expected.toFixed(1)} points a ball`);

const { balls } = await client.drop({ zone: board.name, x: best.x, count: Number(drops) });
for (const ball of balls) {
  const { slot, points } = await client.landing(ball);
  console.log(`ball ${ball}: slot ${slot}, ${points} points`);
}
console.log(`score ${client.player?.score}`);
client.close();

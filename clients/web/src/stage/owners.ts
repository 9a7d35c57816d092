import type { Client, ZoneView } from "ballworld";
import { shownName } from "../ui/names";
import type { Brush } from "./brush";
import type { Point } from "./camera";
import { t } from "./strings";

/** Among more of one's own, rings single out nothing. */
const MAX_RINGS = 30;
/** With more balls than this, names would hide the picture. */
const MAX_NAMES = 12;
const MAX_OWN_NAMES = 3;
const MAX_RAFFLE_NAMES = 40;
const MAX_NAME_EMS = 9;

export const positionOf = ({ positions }: ZoneView, index: number): Point => ({
  x: positions[2 * index],
  y: positions[2 * index + 1],
});

/** Where ball `id` is in the view's arrays, or -1. */
export function indexOf({ ids, count }: ZoneView, id: number): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low < count && ids[low] === id ? low : -1;
}

/** Tells whose balls are whose: rings round the viewer's own, and names while they are few. */
export class Owners {
  /** Indices of the viewer's balls, oldest first. */
  own: number[] = [];
  /** Indices of other players' balls, up to one more than can be named. */
  #others: number[] = [];
  #seen = "";
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  update({ roster, owners, count }: ZoneView): void {
    const me = this.#client.player?.id;
    if (this.#seen === `${roster} ${me}`) return;
    this.#seen = `${roster} ${me}`;
    this.own = [];
    this.#others = [];
    for (let index = 0; index < count; index++) {
      if (owners[index] === me) this.own.push(index);
      else if (owners[index] !== 0 && this.#others.length <= MAX_NAMES) this.#others.push(index);
    }
  }

  /** Names end at `slotsY`, where they would cover the counts. */
  paint(brush: Brush, view: ZoneView, raffle: boolean, slotsY: number | undefined): void {
    const { camera, palette, em } = brush.look;
    const place = (index: number) => {
      const { x, y } = positionOf(view, index);
      return { ...camera.toScreen(x, y), radius: Math.max(view.radii[index] * camera.scale, 2) };
    };
    const tags = new Tags(
      brush,
      raffle || slotsY === undefined ? Infinity : camera.toScreen(0, slotsY).y,
    );
    for (const index of this.own.length <= MAX_RINGS ? this.own : []) {
      const ball = place(index);
      brush.ring(ball, ball.radius + em / 5, palette.text, em / 7);
    }
    if (this.own.length <= MAX_OWN_NAMES) {
      for (const index of this.own)
        tags.add(shownName(this.#client.player?.name ?? t.you), place(index), true);
    }
    for (const [index, name] of raffle ? this.#entrants(view) : this.#players(view)) {
      if (name && !this.own.includes(index)) tags.add(shownName(name), place(index), false);
    }
  }

  #players({ owners }: ZoneView): [number, string | undefined][] {
    const { totals } = this.#client;
    if (!totals || this.#others.length > MAX_NAMES) return [];
    const cards = [...totals.owners, ...totals.present];
    return this.#others.map((index) => [index, cards.find(({ id }) => id === owners[index])?.name]);
  }

  /** The leading balls first, so that theirs are the names that find room. */
  #entrants(view: ZoneView): [number, string | undefined][] {
    const { first_ball: first, ball_names: names } = this.#client.raffle ?? {};
    if (first === undefined || !names) return [];
    return Array.from({ length: view.count }, (_, index) => index)
      .sort((a, b) => view.positions[2 * b + 1] - view.positions[2 * a + 1])
      .slice(0, MAX_RAFFLE_NAMES)
      .map((index) => [index, names[view.ids[index] - first]]);
  }
}

/** Name tags above balls. One that would cover an earlier one is left out. */
class Tags {
  readonly #brush: Brush;
  readonly #lowest: number;
  readonly #placed: (Point & { width: number })[] = [];

  constructor(brush: Brush, lowest: number) {
    this.#brush = brush;
    this.#lowest = lowest;
  }

  add(name: string, ball: Point & { radius: number }, own: boolean): void {
    const brush = this.#brush;
    const { palette, em, camera } = brush.look;
    const panel = camera.visible();
    if (ball.x < panel.x || ball.x > panel.x + panel.width || ball.y > this.#lowest) return;
    const size = em * 0.92;
    const height = size * 1.55;
    const maxWidth = MAX_NAME_EMS * size;
    const width = Math.min(brush.measure(name, size), maxWidth) + size;
    const x = camera.keepInView(ball.x, width);
    const offset = ball.radius + height * 0.85;
    const y = ball.y - offset < panel.y + height / 2 ? ball.y + offset : ball.y - offset;
    const covers = (other: Point & { width: number }) =>
      Math.abs(other.y - y) < height && Math.abs(other.x - x) < (other.width + width) / 2;
    if (this.#placed.some(covers)) return;
    this.#placed.push({ x, y, width });
    if (own) brush.pill({ x, y }, width, height, palette.text);
    const color = own ? palette.board : palette.text;
    brush.text(name, { x, y }, { size, color, halo: !own, maxWidth });
  }
}

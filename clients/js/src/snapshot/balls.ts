import { Column } from "./column.js";

const POSITION_UNIT = 1 / 4;

/** What never changes about a zone's balls, in rising id order. */
export interface Roster {
  ids: Float64Array;
  radii: Float32Array;
  /** Red, green, blue and 255 for each ball. */
  colors: Uint8Array;
  owners: Float64Array;
}

/** New balls, with x and y for each in `quanta` and `steps`. */
export interface Added extends Roster {
  quanta: Int32Array;
  steps: Int32Array;
}

/** A zone's list of balls, as both ends of a connection keep it. */
export class Balls {
  readonly #columns = {
    ids: new Column<Float64Array>(Float64Array, 1),
    radii: new Column<Float32Array>(Float32Array, 1),
    colors: new Column<Uint8Array>(Uint8Array, 4),
    owners: new Column<Float64Array>(Float64Array, 1),
    quanta: new Column<Int32Array>(Int32Array, 2),
    steps: new Column<Int32Array>(Int32Array, 2),
  };
  #roster: Roster | undefined;
  #positions: Float32Array | undefined;

  get count(): number {
    return this.#columns.ids.values.length;
  }

  /** x and y for each ball, to be changed in place before `move`. */
  get steps(): Int32Array {
    return this.#columns.steps.values;
  }

  /** The same object until balls come or go. */
  get roster(): Roster {
    const { ids, radii, colors, owners } = this.#columns;
    this.#roster ??= {
      ids: ids.copy(),
      radii: radii.copy(),
      colors: colors.copy(),
      owners: owners.copy(),
    };
    return this.#roster;
  }

  remove(indices: Float64Array): void {
    if (indices.length === 0) return;
    for (const column of Object.values(this.#columns)) column.erase(indices);
    this.#roster = this.#positions = undefined;
  }

  /** Each goes in a step short of its place, which the next `move` makes up. */
  add(added: Added): void {
    if (added.ids.length === 0) return;
    const { ids, radii, colors, owners, quanta, steps } = this.#columns;
    const places = placesAmong(ids.values, added.ids);
    ids.insert(places, added.ids);
    radii.insert(places, added.radii);
    colors.insert(places, added.colors);
    owners.insert(places, added.owners);
    steps.insert(places, added.steps);
    for (let i = 0; i < added.quanta.length; i++) added.quanta[i] -= added.steps[i];
    quanta.insert(places, added.quanta);
    this.#roster = this.#positions = undefined;
  }

  /** Moves each ball by its step. Gives x and y for each: the same array while nothing changes. */
  move(): Float32Array {
    if (!this.#positions || !allZero(this.steps)) {
      this.#positions = takeSteps(this.#columns.quanta.values, this.steps);
    }
    return this.#positions;
  }
}

function allZero(values: Int32Array): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] !== 0) return false;
  return true;
}

function takeSteps(quanta: Int32Array, steps: Int32Array): Float32Array {
  const positions = new Float32Array(quanta.length);
  for (let i = 0; i < quanta.length; i += 2) {
    const x = (quanta[i] + steps[i]) | 0;
    const y = (quanta[i + 1] + steps[i + 1]) | 0;
    quanta[i] = x;
    quanta[i + 1] = y;
    positions[i] = x * POSITION_UNIT;
    positions[i + 1] = y * POSITION_UNIT;
  }
  return positions;
}

/** The index of each of `added` once it is merged into `ids`. Both rise. */
function placesAmong(ids: Float64Array, added: Float64Array): Float64Array {
  const places = new Float64Array(added.length);
  for (let k = 0, low = 0; k < added.length; k++) {
    for (let high = ids.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (ids[middle] < added[k]) low = middle + 1;
      else high = middle;
    }
    places[k] = low + k;
  }
  return places;
}

type Values = Float64Array | Float32Array | Int32Array | Uint8Array;

/** `stride` values for each ball, edited in place, since fresh memory costs more than the edit. */
export class Column<T extends Values> {
  /** Good until the next edit. */
  values: T;
  #room: T;
  readonly #Type: new (
    from: number | T,
  ) => T;
  readonly #stride: number;

  constructor(Type: new (size: number) => T, stride: number) {
    this.#Type = Type as new (from: number | T) => T;
    this.#stride = stride;
    this.values = this.#room = new Type(0);
  }

  /** Not `slice`, which fills its result with zeros first. */
  copy(): T {
    return new this.#Type(this.values);
  }

  /** Takes out the balls at these rising indices. */
  erase(indices: Float64Array): void {
    const { values } = this;
    const stride = this.#stride;
    for (let k = 0; k < indices.length; k++) {
      const start = (indices[k] + 1) * stride;
      const end = k + 1 < indices.length ? indices[k + 1] * stride : values.length;
      if (start < end) values.copyWithin(start - (k + 1) * stride, start, end);
    }
    this.values = values.subarray(0, values.length - indices.length * stride) as T;
  }

  /** Puts in the balls of `added`, so that they end up at the rising `places`. */
  insert(places: Float64Array, added: T): void {
    const stride = this.#stride;
    let end = this.values.length;
    const values = this.#resize(end + added.length);
    for (let last = places.length, k = last - 1; k >= 0; k--) {
      if (k > 0 && places[k - 1] === places[k] - 1) continue;
      // Added balls k to last are neighbours, and go in as one run.
      const start = (places[k] - k) * stride;
      values.copyWithin(start + last * stride, start, end);
      values.set(added.subarray(k * stride, last * stride), places[k] * stride);
      end = start;
      last = k;
    }
  }

  #resize(size: number): T {
    if (size > this.#room.length || 4 * size < this.#room.length) {
      this.#room = new this.#Type(Math.ceil(1.25 * size));
      this.#room.set(this.values);
    }
    this.values = this.#room.subarray(0, size) as T;
    return this.values;
  }
}

export const malformed = (cause: string) => new Error(`bad snapshot: ${cause}`);

export const unzigzag = (code: number) => (code >>> 1) ^ -(code & 1);

export class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at === this.#bytes.length;
  }

  take(size: number): Uint8Array {
    this.#expect(size);
    this.#at += size;
    return this.#bytes.subarray(this.#at - size, this.#at);
  }

  byte(): number {
    this.#expect(1);
    return this.#bytes[this.#at++];
  }

  /** By multiplying, since ids pass the 32 bits that a shift keeps. */
  varint(): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 56; weight *= 128) {
      const next = this.byte();
      value += (next & 127) * weight;
      if (next < 128) return value;
    }
    throw malformed("a number is too long");
  }

  /** Strictly rising values, each below `limit`. */
  rising(limit: number): Float64Array {
    const count = this.varint();
    this.#expect(count);
    const values = new Float64Array(count);
    let next = 0;
    for (let i = 0; i < count; i++) {
      next += this.varint();
      values[i] = next++;
    }
    if (next > limit) throw malformed("an index or id is out of range");
    return values;
  }

  #expect(size: number): void {
    if (size > this.#bytes.length - this.#at) throw malformed("it ends early");
  }
}

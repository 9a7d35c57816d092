import { malformed, type Reader, unzigzag } from "./reader.js";

const CLASS_BITS = Int32Array.of(0, 0, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 24);
const CLASS_MASK = CLASS_BITS.map((bits) => (1 << bits) - 1);
const CLASS_BASE = CLASS_BITS.map((_, size) => (size < 3 ? size : (1 << (size - 1)) - 1));

/** Adds each ball's miss to its step. `steps` holds x and y for each ball. */
export function readMisses(reader: Reader, steps: Int32Array): void {
  const count = reader.varint();
  if (count === 0) return;
  if (2 * count !== steps.length) throw malformed("a block does not follow from the one before");
  const fall = unzigzag(reader.varint());
  const lowSize = reader.varint();
  const classes = reader.take(count);
  const sent = reader.take(lowSize);
  const padded = new Uint8Array(lowSize + 4);
  padded.set(sent);
  if (addMisses(steps, classes, new DataView(padded.buffer), fall) > lowSize * 8) {
    throw malformed("it ends early");
  }
}

/** Returns the number of low bits read. */
function addMisses(steps: Int32Array, classes: Uint8Array, low: DataView, fall: number): number {
  let bit = 0;
  for (let i = 0; i < classes.length; i++) {
    const classX = classes[i] & 15;
    const classY = classes[i] >> 4;
    const lowX = (low.getInt32(bit >> 3, true) >> (bit & 7)) & CLASS_MASK[classX];
    bit = (bit + CLASS_BITS[classX]) | 0;
    const lowY = (low.getInt32(bit >> 3, true) >> (bit & 7)) & CLASS_MASK[classY];
    bit = (bit + CLASS_BITS[classY]) | 0;
    steps[2 * i] += unzigzag(CLASS_BASE[classX] + lowX);
    steps[2 * i + 1] += unzigzag(CLASS_BASE[classY] + lowY) + fall;
  }
  return bit;
}

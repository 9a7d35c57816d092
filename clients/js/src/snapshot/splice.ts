// Edits to per-ball arrays of `stride` values a ball, a run at a time. Indices rise.

type Column = Float64Array | Float32Array | Int32Array | Uint8Array;

/** In place. */
export function erase<T extends Column>(values: T, stride: number, indices: Float64Array): T {
  for (let k = 0; k < indices.length; k++) {
    const end = k + 1 < indices.length ? indices[k + 1] * stride : values.length;
    values.copyWithin((indices[k] - k) * stride, (indices[k] + 1) * stride, end);
  }
  return values.subarray(0, values.length - indices.length * stride) as T;
}

/** A new array without the balls at `removed`, and then with those of `added` at `places`. */
export function splice<T extends Column>(
  values: T,
  stride: number,
  removed: Float64Array,
  places: Float64Array,
  added: T,
): T {
  let end = values.length - removed.length * stride;
  if (end === 0) return added;
  const result = new (values.constructor as new (size: number) => T)(values.length + added.length);
  result.set(values);
  erase(result.subarray(0, values.length), stride, removed);
  const size = end + added.length;
  for (let k = places.length - 1; k >= 0; k--) {
    const start = (places[k] - k) * stride;
    result.copyWithin((places[k] + 1) * stride, start, end);
    for (let j = 0; j < stride; j++) result[places[k] * stride + j] = added[k * stride + j];
    end = start;
  }
  return result.subarray(0, size) as T;
}

/** How many of the rising `values` are less than `value`. */
export function countBelow(values: Float64Array, value: number): number {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * A batch of rows that mostly agree, held as one usual row and each row's differences from it. Multiplying that by a
 * matrix gives what the dense rows would, for a fraction of the work. The features come in bands, so that
 * one band's part of the matrix stays in the cache while all rows pass. The kernels are in the `assembly` folder.
 */
import { InputError } from '../../sim/input/errors.ts';
import { createMemory, growMemory, instantiate } from '../../sim/wasm.ts';
import { WASM } from './wasm.generated.ts';
import { WORD } from './workbench.ts';

type Product = (starts: number, rows: number, matrix: number, stride: number, dense: number) => void;

interface Kernels {
  multiply: Product;
  accumulate: Product;
  addRows(from: number, fromStep: number, to: number, toStep: number, rows: number, stride: number): void;
  addBytes(...addressesAndCounts: number[]): number;
  addFloats(...addressesAndCounts: number[]): number;
}

/** A run of features. All but `first` and `length` are addresses that `hold` gave. */
export interface Band {
  first: number;
  length: number;
  /** The usual row, as it is stored. */
  usual: number;
  /** If rows are stored as bytes and not floats, what each of the 256 reads as. */
  codes?: number;
  /** For every feature of a row: its mean, its gain, the size at which it is clipped, and its usual value. */
  scales: number;
}

const MOST_BYTES = 2 ** 31;
/** The kernels work on so many columns at a time. */
const TILE = 32;

const roundUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;

/** Copies `rows` rows of `width` values between arrays whose rows lie different distances apart. */
function copyRows(from: Float32Array, to: Float32Array, rows: number, width: number): void {
  const [fromStride, toStride] = [from.length / rows, to.length / rows];
  if (fromStride === toStride) to.set(from);
  else
    for (let row = 0; row < rows; row++)
      to.set(from.subarray(row * fromStride, row * fromStride + width), row * toStride);
}

export class SparseRows {
  readonly #memory = createMemory(0, MOST_BYTES);
  readonly #kernels = instantiate<Kernels>(WASM, this.#memory);
  #bytes = new Uint8Array(0);
  #integers = new Int32Array(0);
  #reals = new Float32Array(0);
  #features = 0;
  #count = 0;
  /** The rows begun so far in all bands, with the usual ones. */
  #rows = 0;
  /** The word at which the next entry goes. */
  #end = 0;

  /** Forgets the last batch, and begins one of `count` rows. */
  begin(count: number, features: number, bands: number): void {
    this.#features = features;
    this.#count = count;
    this.#rows = 0;
    this.#end = bands * (count + 1) + 1;
  }

  /** Copies an array to where the kernels can read it, and returns its address. Call it before the first band. */
  hold(array: Uint8Array | Float32Array): number {
    const address = WORD * this.#end;
    this.#end += Math.ceil(array.byteLength / WORD);
    this.#reserve(this.#end);
    if (array instanceof Uint8Array) this.#bytes.set(array, address);
    else this.#reals.set(array, address / WORD);
    return address;
  }

  /** Adds a band: the features of the usual row, and how the stored row at each address differs from it. */
  addBand({ first, length, usual, codes, scales }: Band, usualFeatures: Float32Array, rows: readonly number[]): void {
    this.#nextRow();
    for (let feature = first; feature < first + length; feature++) {
      if (usualFeatures[feature] === 0) continue;
      this.#integers[this.#end++] = feature;
      this.#reals[this.#end++] = usualFeatures[feature];
    }
    const { addBytes, addFloats } = this.#kernels;
    for (const row of rows) {
      this.#nextRow();
      const start = WORD * this.#end;
      const end =
        codes === undefined
          ? addFloats(row, usual, length, first, scales, start)
          : addBytes(row, usual, length, first, scales, start, codes);
      this.#end = end / WORD;
    }
  }

  #nextRow(): void {
    // The kernels read up to 16 numbers past a row.
    this.#reserve(this.#end + 2 * this.#features + 16);
    this.#integers[this.#rows++] = WORD * this.#end;
  }

  get count(): number {
    return this.#count;
  }

  /** The product with a matrix that has a row for each feature. */
  times(matrix: Float32Array): Float32Array {
    const width = matrix.length / this.#features;
    const space = this.#arrange(width);
    copyRows(matrix, space.matrix, this.#features, width);
    space.run(this.#kernels.multiply);
    space.addUsualToRows();
    const sums = new Float32Array(this.count * width);
    copyRows(space.dense, sums, this.count, width);
    return sums;
  }

  /** Fills `gradient` with that of the matrix, given `slopes`, the gradient of the product. */
  differentiate(slopes: Float32Array, gradient: Float32Array): void {
    const width = gradient.length / this.#features;
    const space = this.#arrange(width);
    space.matrix.fill(0);
    copyRows(slopes, space.dense, this.count, width);
    space.addRowsToUsual();
    space.run(this.#kernels.accumulate);
    copyRows(space.matrix, gradient, this.#features, width);
  }

  /** Makes room after the entries for a matrix and for a dense row for each sparse one. */
  #arrange(width: number) {
    const [count, rows] = [this.#count, this.#count + 1];
    const stride = roundUp(width, TILE);
    const matrix = roundUp(this.#end, TILE);
    const usual = matrix + this.#features * stride;
    const end = usual + rows * stride;
    this.#reserve(end);
    this.#integers[this.#rows] = WORD * this.#end;
    // Stale bytes in the padding could read as subnormal numbers, which are very slow.
    this.#reals.fill(0, stride === width ? usual : matrix, end);
    const [usualAt, step] = [WORD * usual, WORD * stride];
    return {
      matrix: this.#reals.subarray(matrix, usual),
      dense: this.#reals.subarray(usual + stride, end),
      run: (product: Product) => {
        for (let row = 0; row < this.#rows; row += rows) product(WORD * row, rows, WORD * matrix, step, usualAt);
      },
      addUsualToRows: () => this.#kernels.addRows(usualAt, 0, usualAt + step, step, count, step),
      addRowsToUsual: () => this.#kernels.addRows(usualAt + step, step, usualAt, 0, count, step),
    };
  }

  #reserve(words: number): void {
    if (words <= this.#reals.length) return;
    if (WORD * words > MOST_BYTES) {
      throw new InputError(
        'the first layer and one batch of its inputs would take over 2 GiB; use more minibatches, or a smaller window',
      );
    }
    growMemory(this.#memory, Math.min(MOST_BYTES, 1.25 * WORD * words));
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#integers = new Int32Array(this.#memory.buffer);
    this.#reals = new Float32Array(this.#memory.buffer);
  }
}

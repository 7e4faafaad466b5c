import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { CHUNK_SIDE, LAYER_CELLS, temperatureOf, waterOf } from './block.ts';
import { type Block, type BlockInput, describeWord, parseBlock } from './block-fields.ts';
import { Blocks } from './blocks.ts';
import { InputError, parseInput } from './errors.ts';
import { centreFor, keysAround, wrap } from './focus.ts';
import { changeLaws, type Laws, resolveLaws } from './laws.ts';
import type { Palette } from './palette.ts';
import { BOOKED_HEAT, CHANCE_KEY, WEATHER_KEY } from './physics/layout.ts';
import type { RegionCopy } from './physics/live-region.ts';
import { damaged, joinParts, type PlanetHeader, splitParts, storeHeader } from './planet-format.ts';
import { type PlanetOptions, planetOptionsSchema } from './planet-options.ts';
import { parseSeed, seedKey } from './random.ts';
import type { ChunkStore, StoreState } from './store/chunk-store.ts';
import { KeptChunk, type Summary, summarise } from './store/kept-chunk.ts';
import { encodeChunks } from './store/store-format.ts';
import { createTerrain } from './terrain/index.ts';
import type { Shape, Terrain } from './terrain/terrain.ts';

const MAX_FOCUS_POINTS = 16;

/** @internal */
export interface PlanetState {
  readonly seed: bigint;
  readonly weatherSeed: bigint;
  readonly time: number;
  readonly laws: Laws;
  readonly centres: readonly number[];
  readonly bookedWater: number;
  readonly region: RegionCopy;
  readonly store: StoreState;
}

const isPair = (point: unknown): boolean => Array.isArray(point) && point.length === 2;
const show = (value: unknown): string => (typeof value === 'number' ? String(value) : typeof value);

function checkWhole(what: string, ...values: number[]): void {
  if (!values.every(Number.isSafeInteger))
    throw new InputError(`${what} must be whole numbers, not ${values.map(show).join(', ')}`);
}

/** A world of blocks and its physics. x and z wrap; y is up. */
export class Planet {
  readonly width: number;
  readonly depth: number;
  readonly height: number;
  /** @internal */
  readonly shape: Shape;
  /** @internal */
  readonly palette: Palette;
  /** @internal The blocks simulated round one point of focus. */
  readonly liveBlocks: number;
  /** @internal */
  readonly terrain: Terrain;

  readonly #blocks: Blocks;
  readonly #liveRadius: number;
  /** The keys of all its chunks if the planet is small enough to be live throughout, and otherwise none. */
  readonly #alwaysLive: readonly number[];
  #seed = -1n;
  #weatherSeed = 0n;
  #laws: Laws;
  #time = 0;
  #centres: readonly number[] = [];
  #bookedWater = 0;
  /** The chunks of a small planet as generated, kept while one seed is asked for again and again. */
  #pristine: Uint32Array[] = [];

  constructor(options?: PlanetOptions);
  /** @internal */
  constructor(options: PlanetOptions, terrain: Terrain | undefined);
  constructor(options: PlanetOptions = {}, terrain?: Terrain) {
    const {
      seed = 0,
      laws,
      liveRadius,
      cacheChunks,
      memoryBudget,
      ...rest
    } = parseInput(planetOptionsSchema, options, 'options');
    this.terrain = terrain ?? createTerrain(rest);
    this.shape = this.terrain.shape;
    this.palette = this.terrain.palette;
    const { chunksX, chunksZ, height } = this.shape;
    this.width = chunksX * CHUNK_SIDE;
    this.depth = chunksZ * CHUNK_SIDE;
    this.height = height;
    const aroundOne = keysAround([0], liveRadius, this.shape);
    this.liveBlocks = aroundOne.length * height * LAYER_CELLS;
    this.#alwaysLive = aroundOne.length === chunksX * chunksZ ? aroundOne : [];
    this.#liveRadius = liveRadius;
    this.#blocks = new Blocks(this.terrain, aroundOne.length, { cacheChunks, memoryBudget });
    this.#laws = Object.freeze(laws ?? resolveLaws());
    this.#blocks.region.kernels.setLaws(this.#laws);
    this.regenerate(parseSeed(seed));
  }

  get laws(): Readonly<Laws> {
    return this.#laws;
  }

  /** Ticks since the first dawn. */
  get time(): number {
    return this.#time;
  }

  /** Changes the laws named, from the next tick on. */
  setLaws(changes: Partial<Laws>): void {
    this.#obey(changeLaws(this.#laws, changes));
    this.#blocks.region.wakeAll();
  }

  /** The packed block. Below the floor is bedrock, and above the ceiling air. */
  word(x: number, y: number, z: number): number {
    if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y) || !Number.isSafeInteger(z))
      checkWhole('x, y and z', x, y, z);
    return this.#blocks.word(x, y, z);
  }

  get(x: number, y: number, z: number): Block {
    return describeWord(this.word(x, y, z), this.palette);
  }

  /** Replaces a block, and with it the water and heat that it held. */
  set(x: number, y: number, z: number, block: BlockInput): void {
    const before = this.word(x, y, z);
    if (y < 0 || y >= this.height) throw new InputError(`y must be from 0 to ${this.height - 1}, not ${y}`);
    this.#blocks.setWord(x, y, z, parseBlock(block, before, this.palette));
  }

  biome(x: number, z: number): string {
    checkWhole('x and z', x, z);
    return this.terrain.biome(wrap(x, this.width), wrap(z, this.depth));
  }

  /** Centres the live region on these points. A large planet that has never been focused ticks round 0, 0. */
  focus(points: readonly (readonly [x: number, z: number])[]): void {
    if (!(Array.isArray(points) && points.length >= 1 && points.length <= MAX_FOCUS_POINTS && points.every(isPair))) {
      throw new InputError(`focus takes a list of 1 to ${MAX_FOCUS_POINTS} points, as in [[x, z]]`);
    }
    let hasMoved = points.length !== this.#centres.length;
    for (let i = 0; i < points.length; i++) {
      const x = points[i][0];
      const z = points[i][1];
      if (!Number.isSafeInteger(x) || !Number.isSafeInteger(z)) checkWhole('the x and z of a point of focus', x, z);
      if (this.#alwaysLive.length === 0)
        hasMoved ||= centreFor(x, z, this.#centres[i], this.shape) !== this.#centres[i];
    }
    if (!hasMoved || this.#alwaysLive.length > 0) return;
    const centres = points.map(([x, z], i) => centreFor(x, z, this.#centres[i], this.shape));
    this.#blocks.makeLive(this.#liveKeys(centres));
    this.#centres = centres;
  }

  tick(ticks = 1): void {
    if (!Number.isSafeInteger(ticks) || ticks < 0)
      throw new InputError(`ticks must be a whole number from 0, not ${show(ticks)}`);
    const { region } = this.#blocks;
    if (region.keys.length === 0 && ticks > 0) this.focus([[0, 0]]);
    for (let left = ticks; left > 0; left--) region.kernels.tick(this.#time++);
  }

  /** Hexadecimal, over the whole state. */
  hash(): string {
    const digests = [[...this.#blocks.store.digest()], ...this.#summariseLive().map(({ digest }) => digest)];
    return bytesToHex(sha256(utf8ToBytes(JSON.stringify([storeHeader(this.#header()), digests]))));
  }

  /**
   * Water, in steps of vapour, and heat, in temperature steps: summed over every chunk that was ever live or edited,
   * less what the sun, the sky, sources, changes of phase and bodies have added.
   */
  totals(): { water: number; heat: number } {
    const parts = [this.#blocks.store.sums(), ...this.#summariseLive()];
    return {
      water: parts.reduce((sum, { water }) => sum + water, 0) - this.#bookedWater,
      heat: parts.reduce((sum, { heat }) => sum + heat, 0) - this.#bookedHeat,
    };
  }

  /** @internal Becomes the untouched world of a seed. */
  regenerate(seed: bigint, laws: Laws = this.#laws, time = 0): void {
    const isRepeat = seed === this.#seed;
    this.#reseed(seed);
    this.#blocks.store.clear();
    this.#resume({ weatherSeed: seed, time, laws, centres: [], bookedWater: 0 }, 0);
    this.#blocks.region.replace(this.#alwaysLive, {
      take: (key, words) => {
        if (this.#pristine[key]) words.set(this.#pristine[key]);
        else this.#blocks.take(key, words);
        if (isRepeat) this.#pristine[key] ??= words.slice();
      },
    });
  }

  /** @internal */
  setClock(time: number): void {
    this.#time = time;
  }

  /** @internal Each is `chunkZ * chunksX + chunkX`. The list is replaced, never changed. */
  get liveChunks(): readonly number[] {
    return this.#blocks.region.keys;
  }

  /** @internal What the chunks that are not live may take of memory, and what they hold. */
  get store(): Pick<ChunkStore, 'demand' | 'limitMemory' | 'kept'> {
    return this.#blocks.store;
  }

  /** @internal Gives back its room on disk at once. The chunks that were there can no longer be read. */
  close(): void {
    this.#blocks.store.close();
  }

  /** @internal From 0 at dawn through 0.25 at noon to 1. */
  get dayPhase(): number {
    return (this.#time % this.#laws.dayLength) / this.#laws.dayLength;
  }

  /** @internal The same present, with other weather and other chances from now on. */
  reseedWeather(seed: bigint): void {
    this.#weatherSeed = seed;
    this.#blocks.region.kernels.setNumber(WEATHER_KEY, seedKey(seed, 'weather'));
    this.#blocks.region.kernels.setNumber(CHANCE_KEY, seedKey(seed, 'physics'));
  }

  /** @internal Steps that the weather adds to the pressure of open air, at any tick. */
  weatherAt(x: number, z: number, time: number): number {
    return this.#blocks.region.kernels.run.weatherAt(wrap(x, this.width), wrap(z, this.depth), time);
  }

  /** @internal The mean temperature step at sea level, before the law `warmth`. */
  climateAt(x: number, z: number): number {
    const steps = new Uint8Array(LAYER_CELLS);
    this.terrain.climate(wrap(x, this.width) >> 4, wrap(z, this.depth) >> 4, steps);
    return steps[(z & 15) * CHUNK_SIDE + (x & 15)];
  }

  /** @internal */
  materialAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 0);
  }

  /** @internal */
  levelAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 1);
  }

  /** @internal */
  amountAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 3);
  }

  /** @internal */
  pressureAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 4);
  }

  /** @internal */
  temperatureAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 5);
  }

  /** @internal As `set`, for a word known to be valid. */
  setWord(x: number, y: number, z: number, word: number): void {
    if (!(y >= 0 && y < this.height)) throw new RangeError(`y ${y} is outside the planet`);
    this.#blocks.setWord(x, y, z, word);
  }

  /** @internal A body's edit: the water and heat that it adds or takes are booked. */
  exchange(x: number, y: number, z: number, word: number): void {
    const before = this.#blocks.word(x, y, z);
    this.setWord(x, y, z, word);
    this.#bookedWater += waterOf(word) - waterOf(before);
    this.#bookedHeat += temperatureOf(word) - temperatureOf(before);
  }

  /** @internal A box as [field, y, z, x]. */
  readFields(
    x: number,
    y: number,
    z: number,
    sizeX: number,
    sizeY: number,
    sizeZ: number,
    out: Uint8Array,
    offset = 0,
  ): void {
    this.#blocks.readFields(x, y, z, sizeX, sizeY, sizeZ, out, offset);
  }

  /** @internal A box as [y, z, x]. */
  readWords(
    x: number,
    y: number,
    z: number,
    sizeX: number,
    sizeY: number,
    sizeZ: number,
    out: Uint32Array,
    offset = 0,
  ): void {
    this.#blocks.readWords(x, y, z, sizeX, sizeY, sizeZ, out, offset);
  }

  /** @internal The memory of `reuse`, which is then no longer valid, is used again. */
  save(reuse?: PlanetState): PlanetState {
    return {
      seed: this.#seed,
      weatherSeed: this.#weatherSeed,
      time: this.#time,
      laws: this.#laws,
      centres: this.#centres,
      bookedWater: this.#bookedWater,
      region: this.#blocks.region.copy(reuse?.region),
      store: this.#blocks.store.save(),
    };
  }

  /** @internal The state may come from any planet with the same options. */
  restore(state: PlanetState): void {
    this.#reseed(state.seed);
    this.#blocks.store.restore(state.store);
    // The kernels' memory carries the laws, the random keys and the booked heat.
    this.#blocks.region.restore(state.region);
    this.#weatherSeed = state.weatherSeed;
    this.#time = state.time;
    this.#laws = state.laws;
    this.#centres = state.centres;
    this.#bookedWater = state.bookedWater;
  }

  /** @internal */
  encode(): Uint8Array {
    const { region, store } = this.#blocks;
    const live = encodeChunks(region.keys.map((key) => new KeptChunk(key, region.pack(key).slice())));
    return joinParts({ header: this.#header(), live, kept: store.encode() });
  }

  /** @internal If it throws, the planet is unchanged. */
  decode(bytes: Uint8Array): void {
    const { region, store } = this.#blocks;
    const { header, ...parts } = splitParts(bytes);
    if (header.centres.length > MAX_FOCUS_POINTS) throw damaged(`it has over ${MAX_FOCUS_POINTS} points of focus`);
    const live = new Map(store.parse(parts.live).map((chunk) => [chunk.key, chunk]));
    const kept = store.parse(parts.kept);
    const keys = this.#liveKeys(header.centres);
    if (keys.join() !== [...live.keys()].join() || kept.some(({ key }) => live.has(key))) {
      throw damaged('its live chunks are not those round its points of focus');
    }
    this.#reseed(BigInt(header.seed));
    store.restore(kept);
    this.#resume({ ...header, weatherSeed: BigInt(header.weatherSeed) }, header.bookedHeat);
    region.replace(keys, { take: (key, words) => live.get(key)?.copyTo(words) });
  }

  get #bookedHeat(): number {
    return this.#blocks.region.kernels.numbers.getFloat64(BOOKED_HEAT, true);
  }

  set #bookedHeat(steps: number) {
    this.#blocks.region.kernels.numbers.setFloat64(BOOKED_HEAT, steps, true);
  }

  #liveKeys(centres: readonly number[]): readonly number[] {
    return this.#alwaysLive.length > 0 ? this.#alwaysLive : keysAround(centres, this.#liveRadius, this.shape);
  }

  #reseed(seed: bigint): void {
    if (seed === this.#seed) return;
    this.#seed = seed;
    this.#pristine = [];
    this.terrain.reseed(seed);
  }

  #obey(laws: Laws): void {
    if (laws !== this.#laws) this.#blocks.region.kernels.setLaws(laws);
    this.#laws = Object.freeze(laws);
  }

  #resume(state: Omit<PlanetState, 'seed' | 'region' | 'store'>, bookedHeat: number): void {
    this.reseedWeather(state.weatherSeed);
    this.#obey(state.laws);
    this.#time = state.time;
    this.#centres = state.centres;
    this.#bookedWater = state.bookedWater;
    this.#bookedHeat = bookedHeat;
  }

  #header(): PlanetHeader {
    return {
      seed: String(this.#seed),
      weatherSeed: String(this.#weatherSeed),
      time: this.#time,
      laws: this.#laws,
      centres: this.#centres,
      bookedWater: this.#bookedWater,
      bookedHeat: this.#bookedHeat,
    };
  }

  #summariseLive(): Summary[] {
    const { region } = this.#blocks;
    return region.keys.toSorted((a, b) => a - b).map((key) => summarise(key, region.pack(key)));
  }
}

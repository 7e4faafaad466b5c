import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { Blocks } from './blocks/access.ts';
import { alwaysLive, centreFor, keysAround, wrap } from './blocks/focus.ts';
import { type Block, type BlockInput, checkWord, describeWord, parseBlock } from './blocks/readable.ts';
import { CHUNK_SIDE, LAYER_CELLS, temperatureOf, waterOf } from './blocks/word.ts';
import { InputError, parseInput } from './input/errors.ts';
import { type PlanetOptions, planetOptionsSchema } from './input/planet-options.ts';
import { changeLaws, type Laws, resolveLaws } from './laws.ts';
import { checkMaterialLaws, type MaterialLaws, NO_MATERIAL_LAWS, parseMaterialLaws } from './material-laws.ts';
import type { Palette } from './palette.ts';
import { BOOKED_HEAT, CHANCE_KEY, WEATHER_KEY } from './physics/addresses.ts';
import { warmedClimate } from './physics/equilibrium.ts';
import { FIELDS, type RegionCopy } from './physics/live-region.ts';
import { parseSeed, type Seed, seedKey } from './random.ts';
import type { ChunkStore, StoreOptions, StoreState } from './store/chunk-store.ts';
import { KeptChunk, type Summary, summarise } from './store/kept-chunk.ts';
import { damaged, joinParts, type PlanetHeader, splitParts, storeHeader } from './store/planet-format.ts';
import { encodeChunks, parseChunks } from './store/store-format.ts';
import { acclimatised, makeSameChunks } from './terrain/acclimatise.ts';
import { createTerrain } from './terrain/index.ts';
import { isSameSize, type Shape, type Terrain } from './terrain/terrain.ts';

const MAX_FOCUS_POINTS = 16;

/** What a saved copy holds of a planet. */
export interface PlanetState {
  readonly seed: bigint;
  readonly weatherSeed: bigint;
  readonly time: number;
  readonly laws: Laws;
  readonly materialLaws: MaterialLaws;
  readonly centres: readonly number[];
  readonly bookedWater: number;
  readonly region: RegionCopy;
  readonly store: StoreState;
}

/** @internal */
export interface ParsedPlanet {
  readonly header: PlanetHeader;
  /** The keys of the live chunks, and those chunks by key. */
  readonly keys: readonly number[];
  readonly live: ReadonlyMap<number, KeptChunk>;
  readonly kept: StoreState;
}

const isPair = (point: unknown): boolean => Array.isArray(point) && point.length === 2;
const show = (value: unknown): string => (typeof value === 'number' ? String(value) : typeof value);

function checkWhole(what: string, ...values: number[]): void {
  if (!values.every(Number.isSafeInteger))
    throw new InputError(`${what} must be whole numbers, not ${values.map(show).join(', ')}`);
}

function checkTicks(what: string, ticks: number): void {
  if (!Number.isSafeInteger(ticks) || ticks < 0)
    throw new InputError(`${what} must be a whole number from 0, not ${show(ticks)}`);
}

function checkPlace(x: number, y: number, z: number): void {
  if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y) || !Number.isSafeInteger(z))
    checkWhole('x, y and z', x, y, z);
}

/** `room` is how many cells the caller's array can take. */
function checkBox(sizeX: number, sizeY: number, sizeZ: number, room: number): void {
  const isSize = Number.isSafeInteger(sizeX) && Number.isSafeInteger(sizeY) && Number.isSafeInteger(sizeZ);
  if (!isSize || sizeX < 1 || sizeY < 1 || sizeZ < 1) {
    throw new InputError(
      `the sizes of a box must be whole numbers from 1, not ${[sizeX, sizeY, sizeZ].map(show).join(', ')}`,
    );
  }
  const cells = sizeX * sizeY * sizeZ;
  if (!(cells <= room))
    throw new InputError(`the box has ${cells} cells, and the array has room for ${Math.floor(room)}`);
}

/** A world of blocks and its physics. x and z wrap; y is up. */
export class Planet {
  /** Its size in blocks. That of an env's planet may change with the puzzle. */
  width = 0;
  depth = 0;
  height = 0;
  /** Its size in chunks, and the heights of its sea and its clouds. */
  shape: Shape;
  /** Its materials, by name and by number. */
  palette: Palette;
  /** @internal The most blocks that it will simulate round one point of focus. */
  readonly liveBlocks: number;
  /** @internal */
  terrain: Terrain;

  #blocks: Blocks;
  readonly #liveRadius: number;
  readonly #storeOptions: StoreOptions;
  #alwaysLive: readonly number[] = [];
  #seed = -1n;
  #weatherSeed = 0n;
  #laws: Laws;
  #materialLaws = NO_MATERIAL_LAWS;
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
    this.#liveRadius = liveRadius;
    this.#storeOptions = { cacheChunks, memoryBudget };
    this.#blocks = this.#sizeFor(this.terrain);
    this.liveBlocks =
      this.terrain.mostBlocks ?? keysAround([0], liveRadius, this.shape).length * this.height * LAYER_CELLS;
    this.#laws = Object.freeze(laws ?? resolveLaws());
    this.#blocks.region.kernels.setLaws(this.#laws);
    this.regenerate(parseSeed(seed));
  }

  /** Takes on a terrain's size, and gives empty room for its blocks. */
  #sizeFor(terrain: Terrain): Blocks {
    const { shape } = terrain;
    this.width = shape.chunksX * CHUNK_SIDE;
    this.depth = shape.chunksZ * CHUNK_SIDE;
    this.height = shape.height;
    this.#alwaysLive = alwaysLive(shape, this.#liveRadius);
    return new Blocks(
      acclimatised(terrain, () => this.#laws),
      keysAround([0], this.#liveRadius, shape).length,
      this.#storeOptions,
    );
  }

  get laws(): Readonly<Laws> {
    return this.#laws;
  }

  /** By trait, the marked materials that have it. */
  get materialLaws(): MaterialLaws {
    return this.#materialLaws;
  }

  /** Ticks since the first dawn. */
  get time(): number {
    return this.#time;
  }

  /** Changes the laws named, from the next tick on. */
  setLaws(changes: Partial<Laws>): void {
    const { region, store } = this.#blocks;
    const laws = changeLaws(this.#laws, changes);
    // Restoring drops the chunks that were only read, so that having read one never decides how it is made.
    if (!makeSameChunks(laws, this.#laws)) store.restore(store.save());
    this.#obey(laws);
    region.wakeAll();
  }

  /** Replaces all the laws of materials, from the next tick on. No block changes. */
  setMaterialLaws(laws: MaterialLaws): void {
    this.#obeyMaterialLaws(parseMaterialLaws(laws));
    this.#blocks.region.renewTraits();
  }

  /** The packed block. Below the floor is bedrock, and above the ceiling air. */
  word(x: number, y: number, z: number): number {
    checkPlace(x, y, z);
    return this.#blocks.word(x, y, z);
  }

  get(x: number, y: number, z: number): Block {
    return describeWord(this.word(x, y, z), this.palette);
  }

  /** Replaces a block, and with it the water and heat that it held. */
  set(x: number, y: number, z: number, block: BlockInput): void {
    this.setWord(x, y, z, parseBlock(block, this.word(x, y, z), this.palette));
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
    checkTicks('ticks', ticks);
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

  /**
   * @internal Takes another terrain, and must then be regenerated or restored. Returns whether its shape
   * or its palette has changed.
   */
  adopt(terrain: Terrain): boolean {
    if (terrain === this.terrain) return false;
    const { shape, palette } = terrain;
    const isAlike = JSON.stringify(shape) === JSON.stringify(this.shape) && palette.equals(this.palette);
    if (isSameSize(shape, this.shape)) {
      this.#blocks.adopt(
        acclimatised(terrain, () => this.#laws),
        isAlike,
      );
    } else {
      this.close();
      this.#blocks = this.#sizeFor(terrain);
    }
    this.terrain = terrain;
    // A seed names a world only together with its terrain.
    this.#seed = -1n;
    if (isAlike) return false;
    this.shape = shape;
    this.palette = palette;
    this.#blocks.region.kernels.setLaws(this.#laws);
    return true;
  }

  /** @internal Becomes the untouched world of a seed. `materialLaws` must have been parsed. */
  regenerate(seed: bigint, laws: Laws = this.#laws, time = 0, materialLaws = NO_MATERIAL_LAWS): void {
    const isRepeat = seed === this.#seed;
    this.#reseed(seed);
    this.#blocks.store.clear();
    this.#resume({ weatherSeed: seed, time, laws, materialLaws, centres: [], bookedWater: 0 }, 0);
    this.#blocks.region.replace(this.#alwaysLive, {
      take: (key, words) => {
        if (this.#pristine[key]) words.set(this.#pristine[key]);
        else this.#blocks.take(key, words);
        if (isRepeat) this.#pristine[key] ??= words.slice();
      },
    });
  }

  /** Sets `time`, and with it the hour and the weather, without running any ticks. */
  setClock(time: number): void {
    checkTicks('time', time);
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

  /** The hour, from 0 at dawn through 0.25 at noon to 1. */
  get dayPhase(): number {
    return (this.#time % this.#laws.dayLength) / this.#laws.dayLength;
  }

  /** The same present, with other weather and other chances from now on. */
  reseedWeather(weatherSeed: Seed): void {
    const seed = parseSeed(weatherSeed);
    this.#weatherSeed = seed;
    this.#blocks.region.kernels.setNumber(WEATHER_KEY, seedKey(seed, 'weather'));
    this.#blocks.region.kernels.setNumber(CHANCE_KEY, seedKey(seed, 'physics'));
  }

  /** Steps that the weather adds to the pressure of open air, at any tick. */
  weatherAt(x: number, z: number, time: number): number {
    return this.#blocks.region.kernels.run.weatherAt(wrap(x, this.width), wrap(z, this.depth), time);
  }

  /** The mean temperature step at sea level. It includes `warmth`, unless the law `acclimatised` is off. */
  climateAt(x: number, z: number): number {
    const steps = new Uint8Array(LAYER_CELLS);
    this.terrain.climate(wrap(x, this.width) >> 4, wrap(z, this.depth) >> 4, steps);
    const step = steps[(z & 15) * CHUNK_SIDE + (x & 15)];
    return this.#laws.acclimatised ? warmedClimate(step, this.#laws) : step;
  }

  /** The material's number. This and the next five are the fast reads: they do not check that x, y and z are whole. */
  materialAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 0);
  }

  levelAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 1);
  }

  /** The impurity's number. */
  impurityAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 2);
  }

  amountAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 3);
  }

  pressureAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 4);
  }

  /** The temperature step. */
  temperatureAt(x: number, y: number, z: number): number {
    return this.#blocks.field(x, y, z, 5);
  }

  /** As `set`, for a packed block, and many times faster. */
  setWord(x: number, y: number, z: number, word: number): void {
    checkPlace(x, y, z);
    if (y < 0 || y >= this.height) throw new InputError(`y must be from 0 to ${this.height - 1}, not ${y}`);
    checkWord(word, this.palette);
    this.#blocks.setWord(x, y, z, word);
  }

  /** As `setWord`, but the water and heat that it adds or takes are booked, so that `totals` stay as they are. */
  exchange(x: number, y: number, z: number, word: number): void {
    const before = this.word(x, y, z);
    this.setWord(x, y, z, word);
    this.#bookedWater += waterOf(word) - waterOf(before);
    this.#bookedHeat += temperatureOf(word) - temperatureOf(before);
  }

  /** Reads a box, from its lowest north-west corner, as [field, y, z, x] with the six fields of a window. */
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
    checkPlace(x, y, z);
    checkBox(sizeX, sizeY, sizeZ, (out.length - offset) / FIELDS);
    this.#blocks.readFields(x, y, z, sizeX, sizeY, sizeZ, out, offset);
  }

  /** Reads the packed blocks of a box as [y, z, x]. */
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
    checkPlace(x, y, z);
    checkBox(sizeX, sizeY, sizeZ, out.length - offset);
    this.#blocks.readWords(x, y, z, sizeX, sizeY, sizeZ, out, offset);
  }

  /** @internal The memory of `reuse`, which is then no longer valid, is used again. */
  save(reuse?: PlanetState): PlanetState {
    return {
      seed: this.#seed,
      weatherSeed: this.#weatherSeed,
      time: this.#time,
      laws: this.#laws,
      materialLaws: this.#materialLaws,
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
    this.#keepLaws(state.laws);
    this.#materialLaws = state.materialLaws;
    this.#centres = state.centres;
    this.#bookedWater = state.bookedWater;
  }

  /** @internal */
  encode(): Uint8Array {
    const { region, store } = this.#blocks;
    const live = encodeChunks(region.keys.map((key) => new KeptChunk(key, region.pack(key).slice())));
    return joinParts({ header: this.#header(), live, kept: store.encode() });
  }

  /** @internal Checks what `encode` gave, for a planet that will have this terrain. It changes nothing. */
  parse(bytes: Uint8Array, terrain = this.terrain): ParsedPlanet {
    const { header, ...parts } = splitParts(bytes);
    if (header.centres.length > MAX_FOCUS_POINTS) throw damaged(`it has over ${MAX_FOCUS_POINTS} points of focus`);
    const live = new Map(parseChunks(parts.live, terrain).map((chunk) => [chunk.key, chunk]));
    const kept = parseChunks(parts.kept, terrain);
    const keys = this.#liveKeys(header.centres, terrain.shape);
    if (keys.join() !== [...live.keys()].join() || kept.some(({ key }) => live.has(key))) {
      throw damaged('its live chunks are not those round its points of focus');
    }
    return { header, keys, live, kept };
  }

  /** @internal */
  load({ header, keys, live, kept }: ParsedPlanet): void {
    const { region, store } = this.#blocks;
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

  #liveKeys(centres: readonly number[], shape = this.shape): readonly number[] {
    const all = isSameSize(shape, this.shape) ? this.#alwaysLive : alwaysLive(shape, this.#liveRadius);
    return all.length > 0 ? all : keysAround(centres, this.#liveRadius, shape);
  }

  #reseed(seed: bigint): void {
    if (seed === this.#seed) return;
    this.#seed = seed;
    this.#pristine = [];
    this.terrain.reseed(seed);
  }

  #obey(laws: Laws): void {
    if (laws !== this.#laws) this.#blocks.region.kernels.setLaws(laws);
    this.#keepLaws(laws);
  }

  #obeyMaterialLaws(laws: MaterialLaws): void {
    checkMaterialLaws(laws, this.palette);
    this.#blocks.region.kernels.setMaterialLaws(laws);
    this.#materialLaws = laws;
  }

  #keepLaws(laws: Laws): void {
    if (!makeSameChunks(laws, this.#laws)) this.#pristine = [];
    this.#laws = Object.freeze(laws);
  }

  #resume(state: Omit<PlanetState, 'seed' | 'region' | 'store'>, bookedHeat: number): void {
    this.reseedWeather(state.weatherSeed);
    this.#obey(state.laws);
    this.#obeyMaterialLaws(state.materialLaws);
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
      materialLaws: this.#materialLaws,
    };
  }

  #summariseLive(): Summary[] {
    const { region } = this.#blocks;
    return region.keys.toSorted((a, b) => a - b).map((key) => summarise(key, region.pack(key)));
  }
}

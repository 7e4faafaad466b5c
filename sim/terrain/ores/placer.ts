import { wrap } from '../../blocks/focus.ts';
import { CHUNK_SIDE, LAYER_CELLS } from '../../blocks/word.ts';
import { InputError } from '../../input/errors.ts';
import type { Palette } from '../../palette.ts';
import { hash3, mix32, seedKey } from '../../random.ts';
import type { Shape } from '../terrain.ts';
import { BLOCKS, TRACES } from './addresses.ts';
import { Deposit } from './deposit.ts';
import { KeyedDraws } from './draws.ts';
import { blockAccess, type OreChunk, type OreHooks } from './hooks.ts';
import { bytes, chooseMaterials, core, drawVein, kernel } from './kernel.ts';
import { compileRule, type OreTable } from './table.ts';

export interface OreWorld {
  readonly shape: Shape;
  readonly palette: Palette;
  /** Every biome id that a row may name. */
  readonly biomes: readonly string[];
  biomeAt(x: number, z: number): string;
  /** Far cheaper than `biomeAt`. It is false only if a chunk's northwest column has none of these biomes. */
  mayBe?(biomes: readonly string[], chunkX: number, chunkZ: number): boolean;
}

interface Core {
  readonly deposit: Deposit;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

const REMEMBERED_BIOMES = 4096;

/** The kernel holds one chunk at a time. */
let busy = false;

/**
 * Puts ore in one chunk at a time. Every attempt has its own random stream, named by seed, row, chunk and
 * number. So a chunk replays the attempts of its neighbours that reach it, and needs none of their blocks.
 */
export class OrePlacer {
  readonly #world: OreWorld;
  readonly #hooks: OreHooks;
  readonly #deposits: readonly Deposit[];
  readonly #draws = new KeyedDraws();
  /** By chunk. Finding a biome costs as much as dozens of veins, and neighbours ask for the same ones. */
  readonly #biomes = new Map<number, string>();
  #key = 0;

  // The chunk in hand.
  #chunkX = 0;
  #chunkZ = 0;
  #height = 0;
  #cores: Core[] = [];

  constructor(table: OreTable, world: OreWorld, hooks: OreHooks = {}) {
    this.#world = world;
    this.#hooks = hooks;
    this.#deposits = table.rows.map((row) => new Deposit(row, world.palette, world.biomes));
  }

  reseed(seed: bigint): void {
    this.#key = seedKey(seed, 'ores') | 0;
    if (this.#biomes.size > 0) this.#biomes.clear();
  }

  /**
   * `blocks` are material numbers, from the floor up to any layer that has only air above it. As many
   * `traces` are written: `kind | amount << 4`, which is bits 12 to 19 of the block word, or 0.
   */
  place(chunkX: number, chunkZ: number, blocks: Uint8Array, traces: Uint8Array): void {
    if (busy)
      throw new InputError('oreHooks: a hook cannot generate chunks; read what it needs of a planet beforehand');
    this.#chunkX = chunkX;
    this.#chunkZ = chunkZ;
    this.#height = (blocks.length / LAYER_CELLS) | 0;
    this.#cores = [];
    if (this.#biomes.size > REMEMBERED_BIOMES) this.#biomes.clear();

    bytes.set(blocks, BLOCKS);
    busy = true;
    try {
      this.#hooks.before?.(this.#chunkForHook());
      for (const deposit of this.#deposits) this.#placeDeposit(deposit);
      this.#hooks.after?.(this.#chunkForHook());
    } finally {
      busy = false;
    }

    // Traces come last, so that none is left in a block that a later vein replaced.
    bytes.fill(0, TRACES, TRACES + blocks.length);
    for (const { deposit, x, y, z } of this.#cores) {
      chooseMaterials(deposit.hosts);
      kernel.spreadTrace(x, y, z, this.#height, deposit.traceKind, deposit.traceRadius);
    }
    blocks.set(bytes.subarray(BLOCKS, BLOCKS + blocks.length));
    traces.set(bytes.subarray(TRACES, TRACES + blocks.length));
  }

  #chunkForHook(): OreChunk {
    const { palette, biomes } = this.#world;
    return {
      chunkX: this.#chunkX,
      chunkZ: this.#chunkZ,
      place: (rule) => this.#placeDeposit(new Deposit(compileRule(rule, 'oreHooks: row'), palette, biomes)),
      ...blockAccess(bytes.subarray(BLOCKS, BLOCKS + this.#height * LAYER_CELLS), palette),
    };
  }

  #placeDeposit(deposit: Deposit): void {
    const first = -((deposit.offset + deposit.reach + CHUNK_SIDE - 1) >> 4) | 0;
    const last = (deposit.reach - deposit.offset + CHUNK_SIDE - 1) >> 4;
    chooseMaterials(deposit.replaced);
    for (let stepZ = first; stepZ <= last; stepZ++) {
      for (let stepX = first; stepX <= last; stepX++) this.#replayAttempts(deposit, stepX, stepZ);
    }
  }

  /** Places what reaches the chunk in hand from the one that lies `stepX`, `stepZ` chunks from it. */
  #replayAttempts(deposit: Deposit, stepX: number, stepZ: number): void {
    const { chunksX, chunksZ } = this.#world.shape;
    const sourceX = wrap(this.#chunkX + stepX, chunksX);
    const sourceZ = wrap(this.#chunkZ + stepZ, chunksZ);
    if (deposit.biomes && !this.#isIn(deposit.biomes, sourceX, sourceZ)) return;

    const { offset, reach, rise, heights } = deposit;
    const least = -offset - reach;
    const most = CHUNK_SIDE - 1 - offset + reach;
    const highest = this.#height + rise;
    const key = hash3(this.#key, deposit.stream, sourceX, sourceZ) | 0;
    const count = deposit.leastCount + this.#draws.start(key).int(deposit.countChoices);
    for (let attempt = 0; attempt < count; attempt++) {
      const draws = this.#draws.start(mix32((key + attempt) | 0));
      const x = stepX * CHUNK_SIDE + draws.int(CHUNK_SIDE);
      const z = stepZ * CHUNK_SIDE + draws.int(CHUNK_SIDE);
      if (x < least || x > most || z < least || z > most) continue;
      const y = heights.base + draws.int(heights.first) + draws.int(heights.second);
      if (y < highest && !this.#isVetoed(deposit, x, y, z)) this.#placeVein(deposit, x, y, z);
    }
  }

  /** The game asks at the far corner of a chunk, which is the middle of the area that its veins fill. */
  #isIn(biomes: readonly string[], chunkX: number, chunkZ: number): boolean {
    const { chunksX, chunksZ } = this.#world.shape;
    const [farX, farZ] = [(chunkX + 1) % chunksX, (chunkZ + 1) % chunksZ];
    const key = chunkZ * chunksX + chunkX;
    const known = this.#biomes.get(key);
    if (known === undefined && this.#world.mayBe?.(biomes, farX, farZ) === false) return false;
    const biome = known ?? this.#world.biomeAt(farX * CHUNK_SIDE, farZ * CHUNK_SIDE);
    this.#biomes.set(key, biome);
    return biomes.includes(biome);
  }

  #isVetoed({ block, offset }: Deposit, x: number, y: number, z: number): boolean {
    const { chunksX, chunksZ } = this.#world.shape;
    return Boolean(
      this.#hooks.veto?.({
        block,
        x: wrap(this.#chunkX * CHUNK_SIDE + x + offset, chunksX * CHUNK_SIDE),
        y,
        z: wrap(this.#chunkZ * CHUNK_SIDE + z + offset, chunksZ * CHUNK_SIDE),
      }),
    );
  }

  #placeVein(deposit: Deposit, x: number, y: number, z: number): void {
    if (deposit.size > 0) drawVein(this.#draws, deposit.size);
    else kernel.shapeSingle();
    kernel.fillVein(x, y, z, this.#height, deposit.ore);
    if (deposit.traceRadius > 0 && kernel.findCore()) {
      this.#cores.push({ deposit, x: x + core[0], y: y + core[1], z: z + core[2] });
    }
  }
}

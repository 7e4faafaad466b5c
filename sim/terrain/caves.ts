/** Tunnels and caverns, the aquifers that flood some of them, and chambers of lava. */
import { CHUNK_SIDE, LAYER_CELLS } from '../blocks/word.ts';
import { MATERIAL } from '../materials.ts';
import { GROUND_HEAT_BAND } from '../physics/equilibrium.ts';
import { seedKey } from '../random.ts';
import type { Columns, Extent } from './columns.ts';
import { lerp } from './curves.ts';
import { fillPlane, Volume } from './fields.ts';
import { SAMPLE_STEP } from './grid.ts';
import { Noise, type Octaves } from './noise.ts';
import { LAVA_TEMPERATURE } from './settle.ts';
import { distanceTo, siteOf } from './sites.ts';

export interface CavesData {
  /** Two noises like this are both near 0 along a line, which is a tunnel. */
  readonly tunnels: Octaves;
  /** How near 0, and how that varies from place to place. Wide tunnels merge into caverns. */
  readonly bore: number;
  readonly caverns: Octaves;
  /** The y up to which caves are flooded, in the regions that have an aquifer. */
  readonly aquiferTop?: number;
  /** A planet lower than its preset has none, as their heat would reach the sea. */
  readonly chambers?: { readonly spacing: number; readonly radius: readonly [number, number]; readonly top: number };
}

/** Caves start over the bedrock. */
const LOWEST_CAVE = 6;
const TUNNEL_SQUASH = 1.8;
/** Caves narrow to this share of their bore at the surface, over this many blocks. */
const MOUTH_SHARE = 0.25;
const MOUTH_DEPTH = 20;

/** An aquifer lies where this noise is over `WET`. It changes by less than `SEAL` from block to block. */
const AQUIFERS: Octaves = [[200, 1]];
const WET = 0.2;
/** Columns that fall short of `WET` by less than this are left solid, as the aquifer's wall. */
const SEAL = 0.08;
/** The noise is pulled down by this for each block inside the reach of lava's heat. */
const DRYING = 0.045;

const CHAMBER_DEPTH = 4;
/** Blocks from lava at which its heat has faded to nothing. */
const HEAT_REACH = Math.ceil(LAVA_TEMPERATURE / GROUND_HEAT_BAND);

const first = new Volume();
const second = new Volume();
const bores = new Float32Array(LAYER_CELLS);
const wetness = new Float32Array(LAYER_CELLS);

export class Caves {
  /** The y of the top block of each, or 0 if the planet has none. */
  readonly aquiferTop: number;
  readonly lavaTop: number;
  readonly #data: CavesData;
  readonly #extent: Extent;
  readonly #noises: Record<'first' | 'second' | 'caverns' | 'aquifers', Noise>;
  #chamberKey = 0;

  constructor(data: CavesData, extent: Extent) {
    this.aquiferTop = Math.floor((data.aquiferTop ?? 0) * extent.scale);
    this.lavaTop = extent.scale === 1 ? (data.chambers?.top ?? 0) : 0;
    this.#data = data;
    this.#extent = extent;
    this.#noises = {
      first: new Noise('first tunnels', data.tunnels, extent),
      second: new Noise('second tunnels', data.tunnels, extent),
      caverns: new Noise('caverns', data.caverns, extent),
      aquifers: new Noise('aquifers', AQUIFERS, extent),
    };
  }

  reseed(seed: bigint): void {
    for (const noise of Object.values(this.#noises)) noise.reseed(seed);
    this.#chamberKey = seedKey(seed, 'lava chambers');
  }

  /** Raises `heat`, by column, near lava. */
  carve(chunkX: number, chunkZ: number, blocks: Uint8Array, columns: Columns, heat: Uint8Array): void {
    const noises = this.#noises;
    const extent = this.#extent;
    const highest = Math.max(...columns.caveRoof);
    first.sample(noises.first, chunkX, chunkZ, extent, LOWEST_CAVE, highest, TUNNEL_SQUASH);
    second.sample(noises.second, chunkX, chunkZ, extent, LOWEST_CAVE, highest, TUNNEL_SQUASH);
    fillPlane(chunkX, chunkZ, extent, bores, (x, z) => this.#data.bore + Math.max(0, noises.caverns.at(x, z)));
    fillPlane(chunkX, chunkZ, extent, wetness, (x, z) => noises.aquifers.at(x, z));
    for (let column = 0; column < LAYER_CELLS; column++) {
      const x = chunkX * CHUNK_SIDE + (column % CHUNK_SIDE);
      const z = chunkZ * CHUNK_SIDE + ((column / CHUNK_SIDE) | 0);
      const toLava = this.#distanceToLava(x, z);
      heat[column] = Math.max(heat[column], LAVA_TEMPERATURE - GROUND_HEAT_BAND * Math.max(0, Math.floor(toLava)));
      const wet = Math.min(wetness[column], WET + DRYING + (toLava - HEAT_REACH) * DRYING);
      let floor = LOWEST_CAVE;
      if (wet <= WET && wet > WET - SEAL) floor = Math.max(floor, this.aquiferTop + 1);
      if (toLava < 2) floor = this.lavaTop + 1;
      this.#tunnel(blocks, column, floor, wet > WET ? this.aquiferTop : 0, columns);
      if (toLava < 0) this.#hollowChamber(blocks, column, Math.min(CHAMBER_DEPTH, Math.ceil(-toLava)));
    }
  }

  /** In blocks from the edge of the nearest chamber: negative inside it, and at most `HEAT_REACH`. */
  #distanceToLava(x: number, z: number): number {
    const { chambers } = this.#data;
    if (!chambers || this.lavaTop === 0) return HEAT_REACH;
    const site = siteOf(this.#chamberKey, x, z, chambers.spacing, chambers.radius[1] + HEAT_REACH, this.#extent);
    if (!site) return HEAT_REACH;
    return Math.min(HEAT_REACH, distanceTo(site, x, z) - lerp(site.draw, chambers.radius[0], chambers.radius[1]));
  }

  #tunnel(blocks: Uint8Array, column: number, floor: number, waterTop: number, { ground, caveRoof }: Columns): void {
    const bore = bores[column];
    const roof = caveRoof[column];
    first.select(column);
    second.select(column);
    for (let level = (floor / SAMPLE_STEP) | 0; level * SAMPLE_STEP <= roof; level++) {
      if (!first.comesWithin(level, bore) || !second.comesWithin(level, bore)) continue;
      const last = Math.min(roof, (level + 1) * SAMPLE_STEP - 1);
      for (let y = Math.max(floor, level * SAMPLE_STEP); y <= last; y++) {
        const radius = bore * Math.min(1, MOUTH_SHARE + (ground[column] - y) / MOUTH_DEPTH);
        const a = first.at(y);
        const b = second.at(y);
        if (a * a + b * b >= radius * radius) continue;
        blocks[y * LAYER_CELLS + column] = y <= waterTop ? MATERIAL.water : MATERIAL.air;
      }
    }
  }

  /** A lens: lava under, air over. */
  #hollowChamber(blocks: Uint8Array, column: number, depth: number): void {
    for (let y = this.lavaTop - depth + 1; y <= this.lavaTop + depth; y++) {
      blocks[y * LAYER_CELLS + column] = y <= this.lavaTop ? MATERIAL.lava : MATERIAL.air;
    }
  }
}

/**
 * Hills that slope down to lakes. The whole map is drawn at once, which is what lets it promise, on every seed,
 * a set share of water and no step on land of more than one block.
 */

import { temperatureStep } from '../../blocks/temperature.ts';
import { CHUNK_SIDE } from '../../blocks/word.ts';
import { Random } from '../../random.ts';
import { type Columns, type Extent, FAR_INLAND, type Relief } from '../columns.ts';
import { clamp, lerp } from '../curves.ts';
import { interpolate, limitSteps, offsetOnRing, SAMPLE_STEP } from '../grid.ts';
import { Noise, type Octaves } from '../noise.ts';

/** Each seed draws one value from a range. */
type Range = readonly [number, number];

export interface BasinsData {
  readonly kind: 'basins';
  /** There is about one lake to a square with this side, in blocks. */
  readonly lakeSpacing: number;
  /** The share of all columns that lakes cover. */
  readonly lakeShare: Range;
  /** At the shore, and at most. */
  readonly lakeDepth: Range;
  /** How far a lake's second centre may lie from its first, along each axis. */
  readonly lakeReach: number;
  /** Blocks by which shores wander. */
  readonly shores: Octaves;
  /** Blocks up for each block from the shore. */
  readonly slope: Range;
  readonly hills: Octaves;
  /** The most that the ground rises over the water. */
  readonly rise: number;
  readonly celsius: Range;
  readonly humidity: number;
}

/** Blocks from the shore at which hills reach their full height. */
const HILL_FOOT = 8;
/** Distances are counted in bins to find the shore that gives the lakes their share. */
const BINS_PER_BLOCK = 16;
const bins = new Uint32Array(64 * BINS_PER_BLOCK);
/** Keeps distances positive after the noise is added. */
const DISTANCE_BIAS = 16;

export class Basins implements Relief {
  readonly #data: BasinsData;
  readonly #extent: Extent;
  readonly #shoreNoise: Noise;
  readonly #hillNoise: Noise;
  readonly #samples: Float32Array;
  /** To the nearest lake centre, blurred by noise. */
  readonly #distance: Float32Array;
  readonly #hills: Float32Array;
  readonly #ground: Uint8Array;
  readonly #shore: Uint8Array;
  #climate = 0;
  /** The seed whose map is yet to be drawn. */
  #undrawn: bigint | undefined;

  constructor(data: BasinsData, extent: Extent) {
    const { width, depth } = extent;
    this.#data = data;
    this.#extent = extent;
    this.#shoreNoise = new Noise('shores', data.shores, extent);
    this.#hillNoise = new Noise('hills', data.hills, extent);
    this.#samples = new Float32Array((width / SAMPLE_STEP + 1) * (depth / SAMPLE_STEP + 1));
    this.#distance = new Float32Array(width * depth);
    this.#hills = new Float32Array(width * depth);
    this.#ground = new Uint8Array(width * depth);
    this.#shore = new Uint8Array(width * depth);
  }

  /** A restored planet seldom needs its map, and drawing it costs more than the rest of a restore. */
  reseed(seed: bigint): void {
    this.#undrawn = seed;
  }

  #draw(seed: bigint): void {
    this.#undrawn = undefined;
    const { celsius, lakeShare, lakeDepth, slope } = this.#data;
    const { width, depth } = this.#extent;
    const random = new Random(seed, 'basins');
    this.#shoreNoise.reseed(seed);
    this.#hillNoise.reseed(seed);
    this.#climate = random.between(temperatureStep(celsius[0]), temperatureStep(celsius[1]));
    const centres = this.#drawCentres(random);
    this.#sample(this.#hills, (x, z) => this.#hillNoise.at(x, z));
    this.#sample(this.#distance, (x, z) => {
      let nearest = Number.POSITIVE_INFINITY;
      for (const centre of centres) {
        const east = offsetOnRing(centre.x, x, width);
        const south = offsetOnRing(centre.z, z, depth);
        nearest = Math.min(nearest, east * east + south * south);
      }
      return Math.sqrt(nearest) + this.#shoreNoise.at(x, z) + DISTANCE_BIAS;
    });
    const shoreline = this.#findShoreline(lerp(random.float(), ...lakeShare));
    this.#raiseLand(shoreline, lerp(random.float(), ...slope));
    this.#digLakes(shoreline, random.between(lakeDepth[0] + 1, lakeDepth[1]));
  }

  survey(chunkX: number, chunkZ: number, columns: Columns): void {
    if (this.#undrawn !== undefined) this.#draw(this.#undrawn);
    const { width, seaLevel } = this.#extent;
    const { ground, shore } = columns;
    const [allGround, allShore] = [this.#ground, this.#shore];
    for (let z = 0, column = 0; z < CHUNK_SIDE; z++) {
      const first = (chunkZ * CHUNK_SIDE + z) * width + chunkX * CHUNK_SIDE;
      for (let at = first; at < first + CHUNK_SIDE; at++, column++) {
        ground[column] = allGround[at];
        shore[column] = allShore[at];
      }
    }
    columns.fluidTop.fill(seaLevel - 1);
    columns.climate.fill(this.#climate);
    columns.humidity.fill(this.#data.humidity);
    columns.roughness.fill(0);
  }

  #drawCentres(random: Random): { x: number; z: number }[] {
    const { lakeSpacing, lakeReach } = this.#data;
    const { width, depth } = this.#extent;
    const centres = [];
    for (let lake = 0; lake < (width * depth) / (lakeSpacing * lakeSpacing); lake++) {
      const x = random.int(width);
      const z = random.int(depth);
      const end = { x: x + random.between(-lakeReach, lakeReach), z: z + random.between(-lakeReach, lakeReach) };
      centres.push({ x, z }, end);
    }
    return centres;
  }

  #sample(out: Float32Array, field: (x: number, z: number) => number): void {
    const { width, depth } = this.#extent;
    const samples = this.#samples;
    const stride = width / SAMPLE_STEP + 1;
    let at = 0;
    for (let z = 0; z < depth; z += SAMPLE_STEP, at++) {
      for (let x = 0; x < width; x += SAMPLE_STEP) samples[at++] = field(x, z);
      samples[at] = samples[at + 1 - stride];
    }
    samples.copyWithin(at, 0, stride);
    interpolate(samples, width, depth, out);
  }

  /** The distance within which `share` of the columns lie. */
  #findShoreline(share: number): number {
    const distance = this.#distance;
    bins.fill(0);
    for (let at = 0; at < distance.length; at++) bins[Math.min((distance[at] * BINS_PER_BLOCK) | 0, bins.length - 1)]++;
    let bin = 0;
    for (let wet = 0; wet < share * distance.length; bin++) wet += bins[bin];
    return bin / BINS_PER_BLOCK;
  }

  #raiseLand(shoreline: number, slope: number): void {
    const { width, depth, seaLevel, scale } = this.#extent;
    const { rise } = this.#data;
    const ground = this.#ground;
    const shore = this.#shore;
    const distance = this.#distance;
    const hills = this.#hills;
    for (let at = 0; at < ground.length; at++) {
      const inland = distance[at] - shoreline;
      const height = inland * slope + hills[at] * (inland < HILL_FOOT ? inland / HILL_FOOT : 1);
      // Lakes count as one under the water's top for now, so that their banks come out flush with it.
      ground[at] = inland < 0 ? seaLevel - 2 : seaLevel - 1 + ((clamp(height, inland * slope * 0.5, rise) * scale) | 0);
      shore[at] = inland < 0 ? 0 : FAR_INLAND;
    }
    limitSteps(ground, width, depth, true);
    limitSteps(shore, width, depth, true);
  }

  #digLakes(shoreline: number, deepest: number): void {
    const [shallowest] = this.#data.lakeDepth;
    const shore = this.#shore;
    for (let at = 0; at < shore.length; at++) {
      if (shore[at] > 0) continue;
      const lakeDepth = Math.min(shallowest + ((shoreline - this.#distance[at]) | 0), deepest);
      this.#ground[at] = Math.max(0, this.#extent.seaLevel - 1 - lakeDepth);
    }
  }
}

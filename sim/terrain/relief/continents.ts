/** Oceans, coasts, ranges, rivers and lakes, and a climate by latitude. Each chunk is worked out on its own. */

import { wrap } from '../../blocks/focus.ts';
import { temperatureStep } from '../../blocks/temperature.ts';
import { CHUNK_SIDE, LAYER_CELLS } from '../../blocks/word.ts';
import { ambientTemperature } from '../../physics/equilibrium.ts';
import { seedKey } from '../../random.ts';
import { type Columns, type Extent, FAR_INLAND, type Glance, type Relief } from '../columns.ts';
import { clamp, lerp, ramp } from '../curves.ts';
import { fillPlane } from '../fields.ts';
import { interpolate, limitSteps, SAMPLE_STEP } from '../grid.ts';
import { Noise, type Octaves } from '../noise.ts';
import { distanceTo, siteOf } from '../sites.ts';

const NOISES = ['land', 'ranges', 'peaks', 'hills', 'rivers', 'warmth', 'humidity'] as const;
type NoiseName = (typeof NOISES)[number];

/** An elevation is in blocks over the top of the sea. */
export interface ContinentsData {
  readonly kind: 'continents';
  /** `hills` are in blocks, `warmth` in temperature steps, `humidity` in steps of soil water. */
  readonly noises: Readonly<Record<NoiseName, Octaves>>;
  /** From the `land` noise to elevation: points of a broken line, in order. */
  readonly profile: readonly (readonly [number, number])[];
  /** What the crest of a range adds, give or take its peaks. */
  readonly rangeHeight: number;
  /** The most that 3D noise moves the ground, on a crest. */
  readonly roughness: number;
  /** At the seam in z, and halfway round from it. */
  readonly celsius: readonly [number, number];
  readonly humidity: number;
  readonly lakes?: {
    readonly spacing: number;
    readonly radius: readonly [number, number];
    readonly depth: number;
    /** Blocks by which shores wander. */
    readonly shores: Octaves;
  };
}

// Ranges and rivers run where their noise crosses 0. These are half-widths, in units of that noise.
const RANGE_WIDTH = 0.2;
const RIVER_BED = 0.002;
const RIVER_VALLEY = 0.055;
const RIVER_DEPTH = 4;

// In blocks from a lake's shore. The rim is wide enough to hold the water whatever the interpolation does.
const LAKE_RIM = 15;
const LAKE_BLEND = 32;
const LAKE_WOBBLE = 10;
const LAKE_SLOPE = 0.3;
const LAKE_ELEVATIONS = [3, 24];
/** A colder lake would freeze to its bed. */
const COLDEST_LAKE = temperatureStep(4);

/** A planet needs this many blocks from cold belt to cold belt to have the whole range of climates. */
const FULL_CLIMATE_DEPTH = 512;
/** Rock left between caves and any water or low shore over them. */
const CAVE_COVER = 4;
/** Caves may open to the sky this far from water, and this far over it. */
const MOUTH_DISTANCE = 12;
const MOUTH_ELEVATION = 3;

// The window is the chunk, with a margin wide enough to find the nearest shore.
const WINDOW = CHUNK_SIDE + 2 * FAR_INLAND;
const SAMPLES = WINDOW / SAMPLE_STEP + 1;
const heightSamples = new Float32Array(SAMPLES * SAMPLES);
const fluidSamples = new Uint8Array(SAMPLES * SAMPLES);
const heights = new Float32Array(WINDOW * WINDOW);
const fluidTops = new Uint8Array(WINDOW * WINDOW);
const shores = new Uint8Array(WINDOW * WINDOW);
const warmth = new Float32Array(LAYER_CELLS);

/** The windows of nearby chunks overlap, so samples are kept by position, modulo a square. All planets share them. */
const KEPT_SIDE = 32;
const kept = Array.from({ length: KEPT_SIDE * KEPT_SIDE }, () => ({ world: 0, x: 0, z: 0, height: 0.5, fluidTop: 0 }));
let worlds = 0;

function along(line: ContinentsData['profile'], at: number): number {
  let end = 1;
  while (end < line.length - 1 && line[end][0] < at) end++;
  const from = line[end - 1];
  const to = line[end];
  return lerp(clamp((at - from[0]) / (to[0] - from[0]), 0, 1), from[1], to[1]);
}

export class Continents implements Relief {
  readonly #data: ContinentsData;
  readonly #extent: Extent;
  readonly #noises: Record<NoiseName, Noise>;
  readonly #lakeShores: Noise;
  readonly #coldest: number;
  readonly #warmest: number;
  #lakeKey = 0;
  #world = 0;

  constructor(data: ContinentsData, extent: Extent) {
    this.#data = data;
    this.#extent = extent;
    const noises = NOISES.map((name) => [name, new Noise(name, data.noises[name], extent)]);
    this.#noises = Object.fromEntries(noises);
    this.#lakeShores = new Noise('lake shores', data.lakes?.shores ?? [], extent);
    [this.#coldest, this.#warmest] = data.celsius.map(temperatureStep);
  }

  reseed(seed: bigint): void {
    this.#world = ++worlds;
    for (const name of NOISES) this.#noises[name].reseed(seed);
    this.#lakeShores.reseed(seed);
    this.#lakeKey = seedKey(seed, 'lakes');
  }

  survey(chunkX: number, chunkZ: number, columns: Columns): void {
    const extent = this.#extent;
    const { roughness } = this.#data;
    this.#surveyWindow(chunkX * CHUNK_SIDE - FAR_INLAND, chunkZ * CHUNK_SIDE - FAR_INLAND);
    fillPlane(chunkX, chunkZ, extent, warmth, (x, z) => this.#climateAt(x, z));
    columns.climate.set(warmth);
    fillPlane(chunkX, chunkZ, extent, columns.humidity, (x, z) => this.#humidityAt(x, z));
    fillPlane(
      chunkX,
      chunkZ,
      extent,
      columns.roughness,
      (x, z) => roughness * extent.scale * ramp(this.#rangeAt(x, z, this.#noises.land.at(x, z)), 0.35, 0.9),
    );
    for (let column = 0; column < LAYER_CELLS; column++) {
      const at = (FAR_INLAND + ((column / CHUNK_SIDE) | 0)) * WINDOW + FAR_INLAND + (column % CHUNK_SIDE);
      const ground = heights[at] | 0;
      const elevation = ground - fluidTops[at];
      columns.ground[column] = ground;
      columns.fluidTop[column] = fluidTops[at];
      columns.shore[column] = shores[at];
      const mayOpen = shores[at] >= MOUTH_DISTANCE && elevation >= MOUTH_ELEVATION;
      const lowest = Math.min(ground, heights[at - 1], heights[at + 1], heights[at - WINDOW], heights[at + WINDOW]);
      columns.caveRoof[column] = mayOpen ? ground : Math.max(0, lowest - CAVE_COVER);
      // Overhangs stay clear of the water and under the ceiling.
      const room = Math.max(0, Math.min(elevation - MOUTH_ELEVATION, extent.height - 1 - ground));
      columns.roughness[column] = Math.min(columns.roughness[column] * ramp(shores[at], 2, FAR_INLAND), room);
    }
  }

  glance(chunkX: number, chunkZ: number): Glance {
    const [x, z] = [chunkX * CHUNK_SIDE, chunkZ * CHUNK_SIDE];
    // A survey passes each of these through a 32-bit float.
    return {
      ground: Math.fround(this.#sample(x, z).height) | 0,
      climate: Math.fround(this.#climateAt(x, z)) | 0,
      humidity: Math.fround(this.#humidityAt(x, z)),
    };
  }

  #surveyWindow(west: number, north: number): void {
    const { width, depth } = this.#extent;
    for (let row = 0; row < SAMPLES; row++) {
      const z = wrap(north + row * SAMPLE_STEP, depth);
      for (let i = 0; i < SAMPLES; i++) {
        const { height, fluidTop } = this.#sample(wrap(west + i * SAMPLE_STEP, width), z);
        heightSamples[row * SAMPLES + i] = height;
        fluidSamples[row * SAMPLES + i] = fluidTop;
      }
    }
    interpolate(heightSamples, WINDOW, WINDOW, heights);
    for (let z = 0, at = 0; z < WINDOW; z++) {
      for (let x = 0, near = ((z / SAMPLE_STEP) | 0) * SAMPLES; x < WINDOW; x += SAMPLE_STEP, near++) {
        const far = near + SAMPLES;
        const top = Math.min(fluidSamples[near], fluidSamples[near + 1], fluidSamples[far], fluidSamples[far + 1]);
        for (const end = at + SAMPLE_STEP; at < end; at++) {
          fluidTops[at] = top;
          shores[at] = heights[at] < top ? 0 : FAR_INLAND;
        }
      }
    }
    limitSteps(shores, WINDOW, WINDOW, false);
  }

  /** The ground and the water at a point of the grid. The result is good until the next call. */
  #sample(x: number, z: number): { height: number; fluidTop: number } {
    const sample = kept[(((z / SAMPLE_STEP) | 0) % KEPT_SIDE) * KEPT_SIDE + (((x / SAMPLE_STEP) | 0) % KEPT_SIDE)];
    if (sample.world === this.#world && sample.x === x && sample.z === z) return sample;
    sample.world = this.#world;
    sample.x = x;
    sample.z = z;
    const { height, seaLevel } = this.#extent;
    let y = this.#heightAt(x, z);
    sample.fluidTop = seaLevel - 1;
    const lake = this.#lakeAt(x, z);
    if (lake) {
      y = lerp(ramp(lake.inland, LAKE_RIM, LAKE_BLEND), lake.top + Math.max(lake.inland * LAKE_SLOPE, -lake.depth), y);
      if (lake.inland < LAKE_RIM) sample.fluidTop = lake.top;
    }
    sample.height = clamp(y, 0, height - 1);
    return sample;
  }

  /** The lake that shapes a point, and how far the point is from its shore. */
  #lakeAt(x: number, z: number): { top: number; depth: number; inland: number } | undefined {
    const { lakes } = this.#data;
    if (!lakes) return undefined;
    const reach = lakes.radius[1] + LAKE_WOBBLE + LAKE_BLEND;
    const site = siteOf(this.#lakeKey, x, z, lakes.spacing, reach, this.#extent);
    if (!site || distanceTo(site, x, z) > reach) return undefined;
    const { seaLevel } = this.#extent;
    const top = Math.floor(this.#heightAt(site.x, site.z));
    const elevation = top - (seaLevel - 1);
    if (elevation < LAKE_ELEVATIONS[0] || elevation > LAKE_ELEVATIONS[1]) return undefined;
    const isCold = ambientTemperature(this.#climateAt(site.x, site.z), top, seaLevel) < COLDEST_LAKE;
    if (isCold || this.#noises.humidity.at(site.x, site.z) < -this.#data.humidity / 2) return undefined;
    const wobble = clamp(this.#lakeShores.at(x, z), -LAKE_WOBBLE, LAKE_WOBBLE);
    return { top, depth: lakes.depth, inland: distanceTo(site, x, z) - lerp(site.draw, ...lakes.radius) + wobble };
  }

  /** How mountainous a place is: from 0 on the plains to 1 on a crest. */
  #rangeAt(x: number, z: number, land: number): number {
    return land <= 0 ? 0 : ramp(land, 0, 0.4) * ramp(Math.abs(this.#noises.ranges.at(x, z)), RANGE_WIDTH, 0);
  }

  /** The y of the ground before lakes. */
  #heightAt(x: number, z: number): number {
    const noises = this.#noises;
    const land = noises.land.at(x, z);
    const range = this.#rangeAt(x, z, land);
    let elevation = along(this.#data.profile, land) + noises.hills.at(x, z) * lerp(ramp(land, 0, 0.4), 0.4, 1);
    if (range > 0) elevation += range * this.#data.rangeHeight * (1.2 - Math.abs(noises.peaks.at(x, z)));
    if (elevation > -RIVER_DEPTH) {
      const bank = ramp(Math.abs(noises.rivers.at(x, z)) + range * 3 * RIVER_VALLEY, RIVER_BED, RIVER_VALLEY);
      elevation = lerp(bank, -RIVER_DEPTH, elevation);
    }
    return this.#extent.seaLevel - 1 + elevation * this.#extent.scale;
  }

  #humidityAt(x: number, z: number): number {
    const { humidity } = this.#data;
    return clamp(humidity + this.#noises.humidity.at(x, z), 0, 2 * humidity);
  }

  #climateAt(x: number, z: number): number {
    const { depth } = this.#extent;
    const fromSeam = 1 - Math.abs((2 * z) / depth - 1);
    const belt = lerp(Math.min(1, depth / FULL_CLIMATE_DEPTH), 0.7, fromSeam);
    return lerp(belt, this.#coldest, this.#warmest) + this.#noises.warmth.at(x, z) + 0.5;
  }
}

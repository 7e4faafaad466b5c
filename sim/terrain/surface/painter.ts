/**
 * Applies a compiled rule to chunks. Each step runs at most once for a chunk, on a bit mask of all the cells
 * that reach it; a step that no cell reaches costs nothing, and neither does the noise that it would ask for.
 */
import { CHUNK_SIDE } from '../../blocks/word.ts';
import type { Palette } from '../../palette.ts';
import { hash3, seedKey } from '../../random.ts';
import type { Shape } from '../terrain.ts';
import * as memory from './addresses.ts';
import { makeBands } from './bands.ts';
import { boundSnowLine, flagSteepColumns } from './columns.ts';
import { bytes, kernel } from './kernel.ts';
import { TorusNoise } from './noise.ts';
import type { Step, SurfaceRule, Test } from './program.ts';
import type { Anchor } from './schema.ts';
import { NOISE } from './vanilla.ts';

export interface SurfaceOptions {
  readonly shape: Shape;
  /** Must hold the rule's `materials`. */
  readonly palette: Palette;
  /** The material that rules replace. */
  readonly rock: number;
  /** Biome ids, without the `minecraft:` namespace, by number. */
  readonly biomes: readonly string[];
}

/** How far under the ground `above_preliminary_surface` reaches, before the surface depth raises it again. */
const PRELIMINARY_MARGIN = 8;

export class SurfacePainter {
  readonly #rule: SurfaceRule;
  readonly #options: SurfaceOptions;
  readonly #materials: readonly number[];
  readonly #biomeLists: readonly (readonly number[])[];
  readonly #noises: readonly TorusNoise[];
  /** Our y less the rule's `absolute` y. */
  readonly #shift: number;

  #seed = 0n;
  #key = 0;
  #bands: Uint8Array | undefined;

  #chunkX = 0;
  #chunkZ = 0;
  #hasSurfaceDepth = false;
  /** Which noise each of the kernel's slots holds for this chunk, or -1. */
  readonly #keptNoises = new Int32Array(memory.NOISE_SLOTS);

  constructor(rule: SurfaceRule, options: SurfaceOptions) {
    const { shape, palette, biomes } = options;
    this.#rule = rule;
    this.#options = options;
    this.#materials = rule.materials.map((name) => palette.id(name));
    this.#biomeLists = rule.biomeLists.map((list) => [...biomes.keys()].filter((biome) => list.has(biomes[biome])));
    this.#noises = rule.noises.map(
      ({ parameters }) => new TorusNoise(parameters, shape.chunksX * CHUNK_SIDE, shape.chunksZ * CHUNK_SIDE),
    );
    this.#shift = (rule.datum.at === 'sea' ? shape.seaLevel : 0) - rule.datum.y;
    this.reseed(0n);
  }

  reseed(seed: bigint): void {
    this.#seed = seed;
    this.#key = seedKey(seed, 'surface');
    this.#bands = undefined;
  }

  /**
   * Replaces the rock in `blocks`: a chunk's material numbers, less any top layers that are all air. By column,
   * `biomes` has biome numbers and `ground` the y of the top block before caves were cut.
   */
  paint(chunkX: number, chunkZ: number, blocks: Uint8Array, biomes: Uint8Array, ground: Uint8Array): void {
    this.#chunkX = chunkX;
    this.#chunkZ = chunkZ;
    this.#hasSurfaceDepth = false;
    this.#keptNoises.fill(-1);
    bytes.set(blocks, memory.BLOCKS);
    bytes.set(biomes, memory.BIOMES);
    bytes.set(ground, memory.GROUND);
    const layers = kernel.scan(blocks.length / memory.COLUMNS, this.#options.rock);
    if (this.#rule.usesCeilings) kernel.scanCeilings(layers);
    this.#run(this.#rule.steps, 0);
    blocks.set(bytes.subarray(memory.BLOCKS, memory.BLOCKS + layers * memory.COLUMNS));
  }

  #run(steps: readonly Step[], level: number): void {
    for (const step of steps) {
      if (!kernel.select(level)) return;
      if (step.kind === 'condition') {
        this.#test(step.test);
        kernel.narrow(Number(step.inverted));
        this.#run(step.steps, level + 1);
      } else if (step.kind === 'block') {
        kernel.paint(this.#materials[step.material]);
      } else {
        this.#bands ??= makeBands(this.#seed);
        bytes.set(this.#bands, memory.BANDS);
        kernel.paintBands(this.#noisePlane(NOISE.bandOffset));
      }
    }
  }

  #test(test: Test): void {
    const low = kernel.lowestLayer();
    const high = kernel.highestLayer();
    switch (test.kind) {
      case 'above_preliminary_surface':
        this.#setBounds(-PRELIMINARY_MARGIN, 1, 0);
        kernel.addGroundToBounds();
        kernel.testHeight(0, 0);
        break;
      case 'biome':
        bytes.fill(0, memory.FLAGS, memory.FLAGS + memory.COLUMNS);
        for (const biome of this.#biomeLists[test.list]) kernel.flagBiome(biome);
        kernel.testFlags(low, high);
        break;
      case 'hole':
        this.#needSurfaceDepth();
        kernel.testRange(memory.SURFACE_DEPTH, Number.NEGATIVE_INFINITY, 0, low, high);
        break;
      case 'noise_threshold':
        if (!test.is3d) {
          kernel.testRange(this.#noisePlane(test.noise), test.min, test.max, low, high);
          break;
        }
        for (let y = low; y <= high; y++) {
          this.#fillNoise(test.noise, memory.LOOSE_NOISE, y);
          kernel.testRange(memory.LOOSE_NOISE, test.min, test.max, y, y);
        }
        break;
      case 'steep':
        flagSteepColumns();
        kernel.testFlags(low, high);
        break;
      case 'stone_depth':
        this.#setBounds(test.offset, test.multiplier, test.secondaryRange);
        kernel.testStoneDepth(test.ceiling ? memory.BELOW : memory.ABOVE);
        break;
      case 'temperature': {
        const { biomes, shape } = this.#options;
        boundSnowLine(biomes, shape.seaLevel, this.#noisePlane(NOISE.snowLine), this.#noisePlane(NOISE.thawedPatches));
        kernel.testHeight(0, 0);
        break;
      }
      case 'vertical_gradient':
        kernel.testGradient(this.#chunkKey(test.nameKey), this.#heightOf(test.trueTo), this.#heightOf(test.falseFrom));
        break;
      case 'water':
        this.#setBounds(test.offset, test.multiplier, 0);
        kernel.testHeight(Number(test.addStoneDepth), 1);
        break;
      case 'y_above':
        this.#setBounds(this.#heightOf(test.anchor), test.multiplier, 0);
        kernel.testHeight(Number(test.addStoneDepth), 0);
        break;
    }
  }

  #heightOf({ from, blocks }: Anchor): number {
    if (from === 'absolute') return blocks + this.#shift;
    return from === 'above_bottom' ? blocks : this.#options.shape.height - 1 - blocks;
  }

  #setBounds(offset: number, multiplier: number, secondaryRange: number): void {
    if (multiplier !== 0) this.#needSurfaceDepth();
    kernel.setBounds(offset, multiplier, secondaryRange === 0 ? 0 : this.#noisePlane(NOISE.secondary), secondaryRange);
  }

  #needSurfaceDepth(): void {
    if (!this.#hasSurfaceDepth) kernel.setSurfaceDepth(this.#noisePlane(NOISE.surface), this.#chunkKey(0));
    this.#hasSurfaceDepth = true;
  }

  #chunkKey(nameKey: number): number {
    return hash3(this.#key, nameKey, this.#chunkX, this.#chunkZ);
  }

  #noisePlane(noise: number): number {
    const slot = noise % memory.NOISE_SLOTS;
    const plane = memory.KEPT_NOISES + slot * memory.PLANE_BYTES;
    if (this.#keptNoises[slot] !== noise) this.#fillNoise(noise, plane, 0);
    this.#keptNoises[slot] = noise;
    return plane;
  }

  #fillNoise(noise: number, plane: number, y: number): void {
    this.#noises[noise].fillPlane(this.#key ^ this.#rule.noises[noise].nameKey, this.#chunkX, this.#chunkZ, plane, y);
  }
}

/** Runs the stages of generation, in order, on one chunk at a time. */
import { CHUNK_SIDE, LAYER_CELLS } from '../blocks/word.ts';
import { MATERIAL } from '../materials.ts';
import { Palette } from '../palette.ts';
import { hash3, seedKey } from '../random.ts';
import { Caves } from './caves.ts';
import { Density, groundLayers } from './density.ts';
import { layFrost } from './frost.ts';
import type { OreHooks } from './ores/hooks.ts';
import { OrePlacer } from './ores/placer.ts';
import { PLANT_LAYERS, Planter } from './plants.ts';
import { BIOME_IDS } from './presets/index.ts';
import type { Preset } from './presets/preset.ts';
import { draft, Settler, startHeat } from './settle.ts';
import { SurfacePainter } from './surface/painter.ts';
import { Surveyor } from './survey.ts';
import type { Ground, Shape, Terrain } from './terrain.ts';

export class Pipeline implements Terrain {
  readonly shape: Shape;
  readonly palette: Palette;
  readonly #hasLavaSeas: boolean;
  readonly #surveyor: Surveyor;
  readonly #density: Density;
  readonly #caves: Caves | undefined;
  readonly #painter: SurfacePainter;
  readonly #placer: OrePlacer;
  readonly #planter: Planter;
  readonly #settler: Settler;
  #plantKey = 0;

  constructor(preset: Preset, size: Pick<Shape, 'chunksX' | 'chunksZ' | 'height'>, hooks: OreHooks = {}) {
    const { rock, fluid, surfaceRule, ores } = preset;
    const { chunksX, chunksZ, height } = size;
    const scale = Math.min(1, height / preset.height);
    const seaLevel = Math.min(Math.round(preset.seaLevel * scale), height - 1);
    const extent = { width: chunksX * CHUNK_SIDE, depth: chunksZ * CHUNK_SIDE, height, seaLevel, scale };
    const shape = { ...size, seaLevel, cloudTop: Math.round(preset.cloudTop * scale) };
    const palette = new Palette([...surfaceRule.materials, ...ores.materials, ...(hooks.materials ?? [])]);
    this.shape = shape;
    this.palette = palette;
    this.#hasLavaSeas = fluid === MATERIAL.lava;
    this.#surveyor = new Surveyor(preset, extent);
    this.#density = new Density(extent, rock, fluid);
    this.#caves = preset.caves && new Caves(preset.caves, extent);
    this.#painter = new SurfacePainter(surfaceRule, {
      shape,
      palette,
      rock,
      biomes: preset.biomes.map(({ id }) => id),
    });
    this.#placer = new OrePlacer(
      ores,
      {
        shape,
        palette,
        biomes: BIOME_IDS,
        biomeAt: (x, z) => this.biome(x, z),
        mayBe: (...question) => this.#surveyor.mayBe(...question),
      },
      hooks,
    );
    this.#planter = new Planter(preset.biomes.map(({ flora }) => flora));
    this.#settler = new Settler({
      ...shape,
      rock,
      isDry: fluid !== MATERIAL.water,
      lavaTop: this.#hasLavaSeas ? seaLevel - 1 : (this.#caves?.lavaTop ?? 0),
      aquiferTop: this.#caves?.aquiferTop ?? 0,
    });
    this.reseed(0n);
  }

  reseed(seed: bigint): void {
    this.#surveyor.reseed(seed);
    this.#density.reseed(seed);
    this.#caves?.reseed(seed);
    this.#painter.reseed(seed);
    this.#placer.reseed(seed);
    this.#plantKey = seedKey(seed, 'plants');
  }

  generate(chunkX: number, chunkZ: number, words: Uint32Array): void {
    const { height, seaLevel } = this.shape;
    let columns = this.#surveyor.chunk(chunkX, chunkZ);
    const layers = groundLayers(columns);
    // The layer over the tallest plant is for snow.
    const blocks = draft.blocks.subarray(0, Math.min(layers + PLANT_LAYERS + 1, height) * LAYER_CELLS);
    const ground = blocks.subarray(0, layers * LAYER_CELLS);

    this.#density.fill(chunkX, chunkZ, blocks, columns);
    startHeat(columns, this.#hasLavaSeas);
    this.#caves?.carve(chunkX, chunkZ, ground, columns, draft.heat);
    this.#painter.paint(chunkX, chunkZ, ground, columns.biomes, columns.ground);
    this.#placer.place(chunkX, chunkZ, ground, draft.traces);
    draft.traces.fill(0, ground.length, blocks.length);
    // The ores may have had other chunks surveyed.
    columns = this.#surveyor.chunk(chunkX, chunkZ);
    const plantLayers = this.#planter.plant(hash3(this.#plantKey, chunkX, chunkZ, 0), blocks, columns.biomes);
    const snowLayers = layFrost(blocks, draft.traces, columns, seaLevel);
    this.#settler.settle(Math.max(layers, plantLayers, snowLayers), columns, words);
  }

  climate(chunkX: number, chunkZ: number, steps: Uint8Array): void {
    steps.set(this.#surveyor.chunk(chunkX, chunkZ).climate);
  }

  biome(x: number, z: number): string {
    return this.ground(x, z).biome;
  }

  ground(x: number, z: number): Ground {
    return this.#surveyor.column(x, z);
  }
}

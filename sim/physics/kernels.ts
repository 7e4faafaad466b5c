/** One instance of the WebAssembly kernels, with the tables that they read. */
import type { Laws } from '../laws.ts';
import { MATERIAL } from '../materials.ts';
import type { Palette } from '../palette.ts';
import type { Shape } from '../terrain/terrain.ts';
import * as at from './layout.ts';
import { CONDUCTORS, conductorOf, isClear, ratesOf, sourceStep } from './rates.ts';
import { WASM } from './wasm.generated.ts';

interface Exports {
  tick(time: number): void;
  wake(cell: number): void;
  wakeChunk(bottom: number): void;
  fillNoise(): void;
  weatherAt(x: number, z: number, time: number): number;
  packChunk(bottom: number, words: number): void;
  unpackChunk(words: number, bottom: number): void;
  copyBox(corner: number, sizeX: number, sizeY: number, sizeZ: number, out: number, fieldBytes: number): void;
  closeGaps(out: number, fieldBytes: number, cells: number): void;
}

const PAGE_BYTES = 65536;

let compiled: WebAssembly.Module | undefined;

export class Kernels {
  readonly run: Exports;
  /** The whole memory. Growing it replaces these views, so read them afresh after `reserve` and `tick`. */
  bytes: Uint8Array;
  numbers: DataView;
  readonly #memory = new WebAssembly.Memory({ initial: 1 });

  constructor(shape: Shape, palette: Palette) {
    compiled ??= new WebAssembly.Module(WASM);
    this.run = new WebAssembly.Instance(compiled, { env: { memory: this.#memory } }).exports as unknown as Exports;
    this.bytes = new Uint8Array(this.#memory.buffer);
    this.numbers = new DataView(this.#memory.buffer);
    this.run.fillNoise();
    this.setNumber(at.HEIGHT, shape.height);
    this.setNumber(at.CHUNKS_X, shape.chunksX);
    this.setNumber(at.CHUNKS_Z, shape.chunksZ);
    this.setNumber(at.SEA_LEVEL, shape.seaLevel);
    this.setNumber(at.CLOUD_TOP, shape.cloudTop);
    this.#describeMaterials(palette);
    for (const layer of [at.WALL - at.LAYER, at.WALL, at.WALL + at.LAYER]) this.makeWall(layer);
  }

  setNumber(address: number, value: number): void {
    this.numbers.setInt32(address, value, true);
  }

  makeWall(layer: number): void {
    this.bytes.fill(0, layer, layer + at.LAYER).fill(at.WALL_MATERIAL, layer, layer + at.PLANE);
  }

  reserve(end: number): void {
    if (end <= this.bytes.length) return;
    this.#memory.grow(Math.ceil((end - this.bytes.length) / PAGE_BYTES));
    this.#renewViews();
  }

  tick(time: number): void {
    this.run.tick(time);
    if (this.bytes.length === 0) this.#renewViews();
  }

  setLaws(laws: Laws): void {
    const rates = ratesOf(laws);
    this.setNumber(at.FLOW_ON, Number(laws.flow));
    this.setNumber(at.VAPOUR_ON, Number(laws.vapour));
    this.setNumber(at.HEAT_ON, Number(laws.heat));
    this.setNumber(at.PRESSURE_ON, Number(laws.pressure));
    this.setNumber(at.SUN_ON, Number(laws.sun));
    this.setNumber(at.WEATHER_ON, Number(laws.weather));
    this.setNumber(at.DAY_LENGTH, laws.dayLength);
    this.setNumber(at.SUN_SIXTEENTHS, rates.sunSixteenths);
    this.setNumber(at.SPREAD_LIMIT, rates.spreadLimit);
    this.setNumber(at.LEVELLING_LIMIT, rates.levellingLimit);
    this.setNumber(at.SEEP_CHANCE, rates.seepChance);
    this.setNumber(at.WIND_CHANCE, rates.windChance);
    this.setNumber(at.GROWTH_CHANCE, rates.growthChance);
    this.setNumber(at.FREEZING_STEP, rates.freezingStep);
    this.setNumber(at.BOILING_STEP, rates.boilingStep);
    this.setNumber(at.WARMTH_STEPS, rates.warmthSteps);
    this.bytes.set(rates.conductionChances, at.CONDUCTION_CHANCES);
    this.bytes.set(rates.evaporationChances, at.EVAPORATION_CHANCES);
  }

  #renewViews(): void {
    this.bytes = new Uint8Array(this.#memory.buffer);
    this.numbers = new DataView(this.#memory.buffer);
  }

  #describeMaterials(palette: Palette): void {
    for (const [id, material] of palette.materials.entries()) {
      if (!material) continue;
      const source = sourceStep(id, material);
      this.bytes[at.TRAITS_TABLE + id] =
        conductorOf(id, material) |
        (material.porous ? at.POROUS : 0) |
        (material.loose ? at.LOOSE : 0) |
        (isClear(id, material) ? at.CLEAR : 0) |
        (source > 0 ? at.SOURCE : 0);
      this.bytes[at.SOURCE_TABLE + id] = source;
      this.bytes[at.GROWTH_TABLE + id] = material.growsInto ? palette.id(material.growsInto) : 0;
    }
    this.bytes.set(
      CONDUCTORS.map(({ band }) => band),
      at.CONDUCTION_BANDS,
    );
    this.bytes[at.QUENCHED_FULL] = MATERIAL.obsidian;
    this.bytes[at.QUENCHED_PART] = MATERIAL.basalt;
  }
}

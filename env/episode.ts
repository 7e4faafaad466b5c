/** Everything about a running episode except the planet's blocks, and its form as text. */
import { z } from 'zod';
import { formatPath, InputError, parseInput } from '../sim/errors.ts';
import type { Planet } from '../sim/planet.ts';
import { Random } from '../sim/random.ts';
import type { Terrain } from '../sim/terrain/terrain.ts';
import { Body, bodySchema } from './body/body.ts';
import type { Config } from './options.ts';
import { MAX_PLOTS, type Plot, type Scene } from './tasks/task.ts';

const stream = z.array(z.uint32()).length(4);
const recordSchema = z.strictObject({
  seed: z.string().regex(/^\d+$/),
  steps: z.int().min(0),
  layout: stream,
  random: stream,
  plots: z.array(z.strictObject({ x: z.number(), y: z.number(), z: z.number() })).max(MAX_PLOTS),
  bodies: z.array(bodySchema),
  state: z.json().optional(),
});
type EpisodeRecord = z.output<typeof recordSchema>;

/** The path to the first part of a value that would not come back from JSON as it is. */
function findUnstorable(value: unknown): string[] | undefined {
  if (value === undefined || value === null || typeof value === 'string' || typeof value === 'boolean') return;
  if (Number.isFinite(value)) return;
  if (![Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value))) return [];
  for (const [key, part] of Object.entries(value)) {
    const path = findUnstorable(part);
    if (path) return [key, ...path];
  }
}

export class Episode implements Scene {
  seed = 0n;
  steps = 0;
  layout = new Random(0n, 'layout');
  random = new Random(0n, 'episode');
  plots: Plot[] = [];
  readonly bodies: Body[];
  readonly maxSteps: number;
  /** The task's own. */
  state: unknown;

  constructor(
    readonly planet: Planet,
    readonly config: Config,
    readonly terrain: Terrain | undefined,
    bodies: number,
  ) {
    this.bodies = Array.from({ length: bodies }, (_, index) => new Body(index));
    this.maxSteps = config.maxSteps;
  }

  /** A random stream that belongs to a seed within this env's `stream` and `split`. */
  streamOf(seed: bigint, name: string): Random {
    const { stream, split } = this.config;
    return new Random(seed, split === undefined ? `${name}/${stream}` : `${name}/${stream}/${split}`);
  }

  begin(seed: bigint, worldSeed: bigint): void {
    this.seed = seed;
    this.steps = 0;
    this.layout = new Random(worldSeed, 'layout');
    this.random = this.streamOf(seed, 'episode');
    this.plots = [];
    for (const body of this.bodies) Object.assign(body, new Body(body.index));
  }

  serialise(): string {
    const { steps, plots, bodies, state } = this;
    const [layout, random] = [this.layout, this.random].map(({ state }) => [state[0], state[1], state[2], state[3]]);
    return JSON.stringify({ seed: String(this.seed), steps, layout, random, plots, bodies, state });
  }

  /** Throws if a task has left something here that a restore would change or refuse. */
  checkStorable(task: string): void {
    const path = findUnstorable(this.state);
    if (path) {
      throw new InputError(
        `${task}: ${formatPath(['state', ...path])} is not plain JSON; keep only finite numbers, strings, booleans, arrays and objects`,
      );
    }
    parseInput(recordSchema, JSON.parse(this.serialise()), task);
  }

  /** Checks what `serialise` gave, once it has been outside. */
  check(value: unknown): void {
    const { bodies, steps } = parseInput(recordSchema, value, 'snapshot');
    const { width, height, depth } = this.planet;
    const fits = bodies.every(({ index, x, y, z }, i) => index === i && x < width && y < height && z < depth);
    if (!fits || bodies.length !== this.bodies.length || steps > this.maxSteps) {
      throw new InputError('snapshot: its bodies or its step count do not fit this env');
    }
  }

  load(value: unknown): void {
    const record = value as EpisodeRecord;
    this.seed = BigInt(record.seed);
    this.steps = record.steps;
    this.layout.state.set(record.layout);
    this.random.state.set(record.random);
    this.plots = record.plots;
    this.state = record.state;
    for (const body of this.bodies) Object.assign(body, record.bodies[body.index]);
  }
}

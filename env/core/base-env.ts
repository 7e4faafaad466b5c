/** What envs for one body and for several have in common. */
import ndarray, { type NdArray } from 'ndarray';
import { z } from 'zod';
import { parseInput } from '../../sim/input/errors.ts';
import type { Planet } from '../../sim/planet.ts';
import { parseSeed, type Seed } from '../../sim/random.ts';
import type { Config, EpisodeOptions } from '../options.ts';
import { type RenderOptions, render } from '../render/render.ts';
import type { DiscreteSpace, Space } from '../spaces.ts';
import type { Saved } from '../state/saved.ts';
import type { Description } from './description.ts';
import type { Engine } from './engine.ts';
import {
  type Buffers,
  createBuffers,
  type Info,
  type Observation,
  ObservationReader,
  readInfo,
  refreshInfo,
} from './results.ts';

export interface ResetOptions {
  seed?: Seed;
  /** Options for this episode, over the constructor's. Later resets with no seed and no options keep them. */
  options?: EpisodeOptions;
}

export interface ResetResult<O = Observation> {
  observation: O;
  info: Info;
}

export interface StepResult<O = Observation> extends ResetResult<O> {
  reward: number;
  /** The task ended: in success, failure or death. */
  terminated: boolean;
  /** The step limit came first. */
  truncated: boolean;
}

export const resetSchema = z.strictObject({ seed: z.unknown().optional(), options: z.unknown().optional() });
const restoreSchema = z.strictObject({ reseed: z.unknown().optional() });

const optionalSeed = (seed: unknown): bigint | undefined =>
  seed === undefined || seed === null ? undefined : parseSeed(seed);

export abstract class BaseEnv<O> {
  readonly task: string;
  /** The constructor's options, with every default filled in. */
  readonly options: Config;
  readonly planet: Planet;
  readonly actionSpace: DiscreteSpace;
  readonly observationSpace: Space;
  /** @internal */
  readonly engine: Engine;
  /** @internal The package's `make` sets this, so that options for an episode may name files. */
  readFiles = (options: unknown): unknown => options;
  readonly #buffers: Buffers;
  readonly #readers: ObservationReader[];
  /** Each body's one result object, if buffers are reused. */
  readonly #reused: StepResult<O>[] | undefined;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
    this.task = engine.task.id;
    this.options = engine.config;
    this.planet = engine.planet;
    this.actionSpace = { type: 'discrete', n: engine.layout.actions };
    this.observationSpace = engine.observationSpace;
    this.#buffers = createBuffers(engine.layout, engine.bodies.length);
    this.#readers = engine.bodies.map(({ index }) => new ObservationReader(engine.layout, this.#buffers, index));
    if (engine.config.reuseBuffers) this.#reused = engine.bodies.map(({ index }) => this.#read(index, false));
  }

  /** The seed of this episode, even if `reset` was given none. */
  get episodeSeed(): bigint {
    this.engine.checkStarted('episodeSeed');
    return this.engine.seed;
  }

  /** The options of this episode that differ from the constructor's. A reset with them and its seed plays it again. */
  get episodeOptions(): EpisodeOptions {
    this.engine.checkStarted('episodeOptions');
    return this.engine.episodeOptions;
  }

  /** The next reset that has no seed and no options takes these up, in place of any that were queued before. */
  queue(options: EpisodeOptions): void {
    this.engine.queue(this.readFiles(options ?? null));
  }

  describe(): Description {
    return this.engine.describe();
  }

  /** A hex digest of the whole state. */
  hash(): string {
    return this.engine.hash();
  }

  /** The whole state as bytes, which any process can restore. */
  snapshot(): Uint8Array {
    return this.engine.snapshot();
  }

  /** A cheap copy of the whole state in memory, for search. */
  save(): Saved {
    return this.engine.save();
  }

  /** A picture of the present, as height x width x RGB. */
  render(options?: RenderOptions): NdArray<Uint8Array> {
    this.engine.checkStarted('render');
    const { data, height, width } = render(this.engine.episode, options);
    return ndarray(data, [height, width, 3]);
  }

  close(): void {
    this.engine.close();
  }

  /** @internal */
  protected begin(request?: ResetOptions): void {
    const { seed, options } = request === undefined ? {} : parseInput(resetSchema, request, 'reset');
    this.engine.reset(
      optionalSeed(seed),
      options === undefined || options === null ? undefined : this.readFiles(options),
    );
    this.engine.write(this.#buffers);
  }

  /** @internal */
  protected advance(actions: ArrayLike<number>): void {
    this.engine.step(actions);
    this.engine.write(this.#buffers);
  }

  /** @internal */
  protected rewind(from: Uint8Array | Saved, options?: { reseed?: Seed }): void {
    const reseed = options === undefined ? undefined : parseInput(restoreSchema, options, 'restore').reseed;
    this.engine.restore(from, optionalSeed(reseed));
    this.engine.write(this.#buffers);
  }

  /** @internal */
  protected look(): void {
    this.engine.checkStarted('observe');
    this.engine.write(this.#buffers);
  }

  /** @internal */
  protected resetResult(body: number): ResetResult<O> {
    const { observation, info } = this.stepResult(body);
    return { observation, info };
  }

  /** @internal */
  protected stepResult(body: number): StepResult<O> {
    if (!this.#reused) return this.#read(body, true);
    const { layout } = this.engine;
    const buffers = this.#buffers;
    const result = this.#reused[body];
    if (typeof result.observation === 'string') result.observation = this.#readers[body].read(false) as O;
    result.reward = buffers.reward[body];
    result.terminated = buffers.terminated[body] === 1;
    result.truncated = buffers.truncated[body] === 1;
    refreshInfo(layout, buffers, body, result.info);
    return result;
  }

  #read(body: number, copy: boolean): StepResult<O> {
    const { layout } = this.engine;
    const buffers = this.#buffers;
    return {
      observation: this.#readers[body].read(copy) as O,
      reward: buffers.reward[body],
      terminated: buffers.terminated[body] === 1,
      truncated: buffers.truncated[body] === 1,
      info: readInfo(layout, buffers, body, copy),
    };
  }
}

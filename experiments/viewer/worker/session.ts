/** One episode in the viewer. Its steps so far are a recording, along which it moves in either direction. */

import { type Chooser, sparseRewards, startPlayers } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { sceneOf } from '../../../env/internal.ts';
import { makeParallel, type ParallelEnv } from '../../../env/multi-agent.ts';
import { type Config, resolveConfig } from '../../../env/options.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { wrap } from '../../../env/rules/torus.ts';
import { type RecordedEpisode, Recorder, type Recording, replayStep } from '../../../env/state/recording.ts';
import type { Saved } from '../../../env/state/saved.ts';
import { getTask } from '../../../env/tasks/registry.ts';
import type { Scene } from '../../../env/tasks/task.ts';
import { isGas } from '../../../sim/blocks/word.ts';
import { InputError } from '../../../sim/input/errors.ts';
import type { Point, Tool } from '../messages.ts';

/** Meshing a tile reads its neighbours too. With the usual cache, most chunks would be generated three times. */
const CACHE_CHUNKS = 256;
const MAX_CHECKPOINTS = 16;

/** Where the actions come from: a file, a policy, or else the keyboard. */
export type Source = { episode: RecordedEpisode; name: string } | { seed: bigint; policy?: Policy };

export class Session {
  readonly env: ParallelEnv;
  readonly scene: Scene;
  readonly episode: RecordedEpisode;
  /** Blocks were changed by hand, which no recording can hold, so steps are no longer recorded. */
  isEdited = false;

  readonly #config: Config;
  readonly #source: Source;
  readonly #recorder = new Recorder();
  readonly #choose: Chooser | undefined;
  /** Those of the last step that was played, which no checkpoint holds. */
  #rewards: number[] | undefined;
  /** The states to rewind from, by step. */
  readonly #checkpoints = new Map<number, Saved>();
  #checkpointGap = 32;
  /** The chunks that were ever live, and those that were since `takeChanges`. */
  readonly #stirred = new Set<number>();
  #changed = new Set<number>();

  constructor(task: string, options: unknown, source: Source) {
    const config = resolveConfig(getTask(task), options);
    this.#config = config;
    this.#source = source;
    this.env = makeParallel(task, { ...config, planet: { ...config.planet, cacheChunks: CACHE_CHUNKS } });
    this.scene = sceneOf(this.env);
    if ('episode' in source) {
      this.episode = source.episode;
      this.#replay(0);
    } else {
      this.env.reset({ seed: source.seed });
      this.#recorder.onStep(this.env);
      [this.episode] = this.#recorder.recording.episodes;
      this.#choose = source.policy && startPlayers(this.env, source.policy);
    }
    this.#note();
  }

  get step(): number {
    return this.scene.steps;
  }

  /** The last step that `approach` can reach without new actions. */
  get steps(): number {
    return this.isEdited ? this.step : this.episode.actions.length;
  }

  get isOver(): boolean {
    return this.step === this.steps && (this.env.done || 'episode' in this.#source);
  }

  get isByKeyboard(): boolean {
    return 'seed' in this.#source && !this.#choose;
  }

  /** The steps up to the first edit, if there was one. */
  get recording(): Recording {
    return { ...this.#recorder.recording, task: this.env.task, options: this.#config, episodes: [this.episode] };
  }

  /** The keys of the chunks that may have changed since the last call. */
  takeChanges(): ReadonlySet<number> {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  /** Takes one step toward `target`, or jumps to a checkpoint on the way. Past the last step, the source plays on. */
  approach(target: number): void {
    const checkpoint = Math.max(...[...this.#checkpoints.keys()].filter((step) => step <= target));
    if (target < this.step || checkpoint > this.step) {
      this.#restore(checkpoint);
    } else if (this.step < this.steps) {
      this.#replay(this.step + 1);
      this.#note();
    } else {
      this.#play(this.#choose?.(this.env.observe(), this.#rewards) ?? this.#alone(ACTION.noop));
    }
  }

  /** The first body acts, and the others wait. Recorded steps after the present one are forgotten. */
  act(action: number): void {
    if (!this.isByKeyboard || this.env.done) return;
    this.#forgetFuture();
    this.#play(this.#alone(action));
  }

  use(tool: Tool, [x, y, z]: Point): void {
    const { planet, bodies } = this.scene;
    if (y >= planet.height || !isGas(planet.materialAt(x, y, z))) {
      throw new InputError('There is no room there. Click a face that is open to the air.');
    }
    const [east, south] = [wrap(x, planet.width), wrap(z, planet.depth)];
    if (tool !== 'body' && !planet.liveChunks.includes((south >> 4) * planet.shape.chunksX + (east >> 4))) {
      throw new InputError('Only the chunks round the body are simulated. Move the body there, then pour.');
    }
    this.#forgetFuture();
    this.isEdited = true;
    if (tool === 'body') {
      Object.assign(bodies[0], { x: east, y, z: south });
      planet.focus([[east, south]]);
    } else {
      planet.set(x, y, z, { material: tool, celsius: tool === 'water' ? 20 : undefined });
    }
    this.#note();
  }

  #restore(checkpoint: number): void {
    this.env.restore(this.#checkpoints.get(checkpoint) as Saved);
    this.isEdited = false;
    this.#changed = new Set(this.#stirred);
  }

  #alone(action: number): number[] {
    return this.scene.bodies.map(({ index }) => (index === 0 ? action : ACTION.noop));
  }

  #play(actions: ArrayLike<number>): void {
    this.env.step(actions);
    this.#rewards = sparseRewards(this.env);
    if (!this.isEdited) this.#recorder.onStep(this.env, actions);
    this.#note();
  }

  #replay(step: number): void {
    const cause = replayStep(this.env, this.episode, step);
    if (!cause) return;
    const name = 'name' in this.#source ? this.#source.name : 'this episode';
    const difference = new InputError(`${name} first differs at step ${step}: ${cause}`);
    if (step === 0) throw difference;
    // The steps before it can still be watched.
    this.#restore(0);
    while (this.step < step - 1) this.approach(step - 1);
    this.#forgetFuture();
    throw difference;
  }

  #forgetFuture(): void {
    if (this.isEdited) return;
    const { episode, step } = this;
    episode.actions.length = episode.rewards.length = step;
    episode.hashes.length = step + 1;
    this.#dropCheckpoints((saved) => saved > step);
  }

  #dropCheckpoints(isUnwanted: (step: number) => boolean): void {
    for (const [step, saved] of this.#checkpoints) {
      if (!isUnwanted(step)) continue;
      saved.free();
      this.#checkpoints.delete(step);
    }
  }

  /** Call whenever the state has moved on. */
  #note(): void {
    for (const key of this.env.planet.liveChunks) {
      this.#changed.add(key);
      this.#stirred.add(key);
    }
    if (this.isEdited || this.step % this.#checkpointGap !== 0 || this.#checkpoints.has(this.step)) return;
    this.#checkpoints.set(this.step, this.env.save());
    if (this.#checkpoints.size <= MAX_CHECKPOINTS) return;
    this.#checkpointGap *= 2;
    this.#dropCheckpoints((step) => step % this.#checkpointGap !== 0);
  }
}

/** The envs as the learners see them. */
import type { Description } from '../../env/core/description.ts';
import type { EpisodeOptions } from '../../env/options.ts';
import type { VectorReset, VectorStep } from '../../env/vector/presenter.ts';
import type { Arrays } from '../models/archive.ts';
import { type Readable, rowsFrom } from '../models/rows.ts';

/** A batch with next-step autoreset, in this process or on a server. */
export interface TrainingEnvs {
  readonly numEnvs: number;
  describe(env?: number): Description;
  reset(request: { seed: bigint; options?: EpisodeOptions[] }): Promise<VectorReset<Readable>>;
  queue(options: EpisodeOptions[], chosen: { envs: number[] }): Promise<void>;
  step(actions: ArrayLike<number>): Promise<VectorStep<Readable>>;
  snapshot(): Promise<Uint8Array[]>;
  restore(snapshots: Uint8Array[]): Promise<VectorReset<Readable>>;
  close(): Promise<void>;
}

export interface NextEpisode {
  /** The number of the env that will play it. */
  env: number;
  task: string;
  /** The steps that training has taken so far, in all envs together. */
  trainedSteps: number;
}

export interface FinishedEpisode {
  /** The number of the env that played it. */
  env: number;
  task: string;
  return: number;
  steps: number;
  /** 1 if it succeeded, and otherwise 0. */
  success: number;
  /** 1 or 0 for each, if the task has any. */
  achievements: Record<string, number>;
}

export interface Curriculum {
  /** Chooses the options of each episode. Those that it leaves out are the run's own. */
  episodeOptions?: (episode: NextEpisode) => EpisodeOptions | undefined | Promise<EpisodeOptions | undefined>;
  /** Called as each episode ends, before the options of that env's next one are chosen. */
  onEpisode?: (episode: FinishedEpisode) => void;
}

/** A batch with its latest observation and its tallies. */
export class Envs {
  readonly count: number;
  /** The description of the first task. All share its spaces. */
  readonly description: Description;
  /** 1 for each env whose episode has just ended. Its next step is only a reset, from which nothing may be learnt. */
  readonly resetting: Uint8Array;
  readonly state: Arrays;
  /** Whoever reads these empties the list. */
  readonly finished: FinishedEpisode[] = [];
  readonly #batch: TrainingEnvs;
  readonly #tasks: readonly string[];
  readonly #curriculum: Curriculum;
  readonly #returns: Float64Array;
  readonly #steps = new Float64Array(1);
  #latest!: VectorReset<Readable>;

  /** Env i plays task i mod n. Call `reset` next. */
  constructor(batch: TrainingEnvs, tasks: readonly string[], curriculum: Curriculum) {
    this.count = batch.numEnvs;
    this.description = batch.describe();
    this.resetting = new Uint8Array(this.count);
    this.#batch = batch;
    this.#tasks = tasks;
    this.#curriculum = curriculum;
    this.#returns = new Float64Array(this.count);
    this.state = { 'envs.resetting': this.resetting, 'envs.returns': this.#returns, 'envs.steps': this.#steps };
  }

  /** The steps of all envs together, resets included. */
  get steps(): number {
    return this.#steps[0];
  }

  get observation(): Readable {
    return this.#latest.observation;
  }

  get masks(): Uint8Array {
    return this.#latest.info.action_mask;
  }

  #taskOf(env: number): string {
    return this.#tasks[env % this.#tasks.length];
  }

  async #optionsFor(envs: number[]): Promise<EpisodeOptions[] | undefined> {
    const { episodeOptions } = this.#curriculum;
    if (!episodeOptions) return undefined;
    const chosen: EpisodeOptions[] = [];
    for (const env of envs) {
      chosen.push((await episodeOptions({ env, task: this.#taskOf(env), trainedSteps: this.steps })) ?? {});
    }
    return chosen;
  }

  /** Where a checkpoint is about to replace these episodes, the curriculum is not asked about them. */
  async reset(seed: bigint, { willRestore }: { willRestore: boolean }): Promise<void> {
    const options = willRestore ? undefined : await this.#optionsFor(rowsFrom(0, this.count));
    this.#latest = await this.#batch.reset({ seed, options });
  }

  async step(actions: ArrayLike<number>): Promise<VectorStep<Readable>> {
    // Options are queued only now, since no snapshot would hold them.
    if (this.#curriculum.episodeOptions && this.resetting.includes(1)) {
      const envs = rowsFrom(0, this.count).filter((env) => this.resetting[env]);
      await this.#batch.queue((await this.#optionsFor(envs)) ?? [], { envs });
    }
    const result = await this.#batch.step(actions);
    const { reward, terminated, truncated, info } = result;
    this.#latest = result;
    this.#steps[0] += this.count;
    for (let env = 0; env < this.count; env++) {
      this.#returns[env] += reward[env];
      this.resetting[env] = terminated[env] | truncated[env];
      if (!this.resetting[env]) continue;
      const earned = Object.entries((info.achievements ?? {}) as Record<string, Uint8Array>);
      const episode = {
        env,
        task: this.#taskOf(env),
        return: this.#returns[env],
        steps: info.steps[env],
        success: info.is_success[env],
        achievements: Object.fromEntries(earned.map(([name, column]) => [name, column[env]])),
      };
      this.#returns[env] = 0;
      this.finished.push(episode);
      this.#curriculum.onEpisode?.(episode);
    }
    return result;
  }

  snapshot(): Promise<Uint8Array[]> {
    return this.#batch.snapshot();
  }

  async restore(snapshots: Uint8Array[]): Promise<void> {
    this.#latest = await this.#batch.restore(snapshots);
  }
}

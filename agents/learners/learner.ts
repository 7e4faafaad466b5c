/** What the learners share: the envs as they see them, and the form in which training drives them. */
import type { Description } from '../../env/core/description.ts';
import type { VectorReset, VectorStep } from '../../env/vector/presenter.ts';
import type { Random } from '../../sim/random.ts';
import type { Arrays } from '../models/archive.ts';
import type { Readable } from '../models/inputs.ts';
import type { Model } from '../models/trained.ts';

/** A batch with next-step autoreset, in this process or on a server. */
export interface TrainingEnvs {
  readonly numEnvs: number;
  describe(): Description;
  reset(options: { seed: bigint }): Promise<VectorReset<Readable>>;
  step(actions: ArrayLike<number>): Promise<VectorStep<Readable>>;
  snapshot(): Promise<Uint8Array[]>;
  restore(snapshots: Uint8Array[]): Promise<VectorReset<Readable>>;
  close(): Promise<void>;
}

export interface FinishedEpisode {
  return: number;
  steps: number;
  success: number;
  /** 1 or 0 for each, if the task has any. */
  achievements: Record<string, number>;
}

/** A batch with its latest observation and its tallies. */
export class Envs {
  readonly count: number;
  readonly description: Description;
  /** 1 for each env whose episode has just ended. Its next step is only a reset, from which nothing may be learnt. */
  readonly resetting: Uint8Array;
  readonly state: Arrays;
  /** Emptied by whoever reads them. */
  readonly finished: FinishedEpisode[] = [];
  readonly #batch: TrainingEnvs;
  readonly #returns: Float64Array;
  readonly #steps = new Float64Array(1);
  #latest: VectorReset<Readable>;

  static async start(batch: TrainingEnvs, seed: bigint): Promise<Envs> {
    return new Envs(batch, await batch.reset({ seed }));
  }

  private constructor(batch: TrainingEnvs, first: VectorReset<Readable>) {
    this.count = batch.numEnvs;
    this.description = batch.describe();
    this.resetting = new Uint8Array(this.count);
    this.#batch = batch;
    this.#returns = new Float64Array(this.count);
    this.#latest = first;
    this.state = { 'envs.resetting': this.resetting, 'envs.returns': this.#returns, 'envs.steps': this.#steps };
  }

  /** Of all envs together, resets included. */
  get steps(): number {
    return this.#steps[0];
  }

  get observation(): Readable {
    return this.#latest.observation;
  }

  get masks(): Uint8Array {
    return this.#latest.info.action_mask;
  }

  async step(actions: ArrayLike<number>): Promise<VectorStep<Readable>> {
    const result = await this.#batch.step(actions);
    const { reward, terminated, truncated, info } = result;
    this.#latest = result;
    this.#steps[0] += this.count;
    for (let env = 0; env < this.count; env++) {
      this.#returns[env] += reward[env];
      this.resetting[env] = terminated[env] | truncated[env];
      if (!this.resetting[env]) continue;
      const earned = Object.entries((info.achievements ?? {}) as Record<string, Uint8Array>);
      this.finished.push({
        return: this.#returns[env],
        steps: info.steps[env],
        success: info.is_success[env],
        achievements: Object.fromEntries(earned.map(([name, column]) => [name, column[env]])),
      });
      this.#returns[env] = 0;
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

export interface Setting {
  envs: Envs;
  /** The source of every draw: first weights, actions and minibatches. */
  random: Random;
  /** The width of each hidden layer. */
  hidden: number[];
  totalSteps: number;
}

export interface Learner extends Model {
  /** With the model, all that it remembers between iterations. Filling these arrays restores it. */
  readonly state: Arrays;
  /** Collects some steps and learns from them. Returns figures for the log. */
  iterate(): Promise<Record<string, number>>;
}

export const rowOf = <T extends Float32Array | Uint8Array>(array: T, width: number, row: number): T =>
  array.subarray(row * width, (row + 1) * width) as T;

export function gatherRows(array: Float32Array, width: number, rows: readonly number[]): Float32Array {
  const gathered = new Float32Array(rows.length * width);
  for (const [i, row] of rows.entries()) gathered.set(rowOf(array, width, row), i * width);
  return gathered;
}

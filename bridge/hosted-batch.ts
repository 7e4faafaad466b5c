/** A batch on worker threads. Its results have a row for each chosen env. */

import { Engine } from '../env/core/engine.ts';
import type { Buffers, ResultLayout } from '../env/core/results.ts';
import { Batch } from '../env/vector/batch.ts';
import { planMemory } from '../env/vector/memory.ts';
import { splitOptions } from '../env/vector/options.ts';
import { gatherRows } from '../env/vector/rows.ts';
import { InputError } from '../sim/input/errors.ts';
import type { Budget } from './budget.ts';
import { bytesOf, createFrame } from './frame.ts';
import { expectFrames, type Hosted, type Made, madeReply, renderHeader } from './hosted.ts';
import type { EnvRequest, Reply, RequestOf } from './protocol.ts';

const sharedFrame = (layout: ResultLayout, rows: number): Buffers => createFrame(layout, rows, SharedArrayBuffer);

export class HostedBatch implements Hosted {
  readonly made: Made;
  private readonly frame: Uint8Array;

  static async open({ task, options, batch, lockstep }: RequestOf<'make'>, budget: Budget): Promise<HostedBatch> {
    // A single env refuses the options of a batch, so a client cannot smuggle in a path as `tasks`.
    const sample = new Engine(task, options);
    const all = { ...options, ...batch };
    let release: (() => void) | undefined;
    try {
      const { numEnvs, threads } = splitOptions(all).config;
      const { bytes } = planMemory(sample, numEnvs, threads, budget.roomFor(numEnvs));
      release = budget.reserve(numEnvs, bytes);
      return new HostedBatch(await Batch.open(task, { ...all, maxMemory: bytes }, sharedFrame), release, lockstep);
    } catch (error) {
      release?.();
      throw error;
    } finally {
      sample.close();
    }
  }

  private constructor(
    private readonly batch: Batch,
    private readonly release: () => void,
    private readonly lockstep: boolean,
  ) {
    this.frame = bytesOf(batch.shared.current);
    this.made = madeReply(batch.all.length, batch.layout, batch.observationSpace, batch.description);
  }

  async answer(request: EnvRequest, frames: Uint8Array[]): Promise<Reply> {
    const { batch } = this;
    const { current, final } = batch.shared;
    const envs = batch.choose('envs' in request ? request.envs : undefined);
    expectFrames(frames, request.type === 'restore' ? envs.length : 0, request.type);
    switch (request.type) {
      case 'step': {
        await batch.step(envs, request.actions);
        const ended = final ? envs.filter((env) => current.terminated[env] || current.truncated[env]) : [];
        const finalFrames = final && ended.length > 0 ? [this.copyOf(final, ended)] : [];
        return { frames: [this.resultsOf(envs), ...finalFrames] };
      }
      case 'reset':
        if (request.seed !== undefined && request.seeds) throw new InputError('give `seed` or `seeds`, not both');
        await batch.reset(envs, request.seeds ?? request.seed);
        return { frames: [this.resultsOf(envs)] };
      case 'restore':
        if (request.saved !== undefined) throw new InputError('a batch is restored from snapshots only');
        await batch.restore(envs, frames, request.reseed);
        return { frames: [this.resultsOf(envs)] };
      case 'hash':
        return { header: { hashes: await batch.read('hash', envs) } };
      case 'snapshot':
        return { frames: await batch.read<Uint8Array>('snapshot', envs) };
      case 'render': {
        const header = renderHeader(request, envs.length);
        return { header, frames: await batch.read<Uint8Array>('render', envs, new Array(envs.length).fill(request)) };
      }
      default:
        throw new InputError(`${request.type} is for single envs; restore a snapshot of the batch's env into one`);
    }
  }

  close(): Promise<void> {
    this.release();
    return this.batch.close();
  }

  private resultsOf(envs: readonly number[]): Uint8Array {
    if (envs !== this.batch.all) return this.copyOf(this.batch.shared.current, envs);
    return this.lockstep ? this.frame : this.frame.slice();
  }

  private copyOf(buffers: Buffers, envs: readonly number[]): Uint8Array {
    return bytesOf(gatherRows(createFrame(this.batch.layout, envs.length), buffers, envs));
  }
}

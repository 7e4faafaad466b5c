/** A batch on worker threads. Its results have a row for each chosen env. */
import type { Buffers } from '../env/core/results.ts';
import { Batch, type Host } from '../env/vector/batch.ts';
import { planMemory } from '../env/vector/memory.ts';
import { splitOptions } from '../env/vector/options.ts';
import { gatherRows } from '../env/vector/rows.ts';
import { InputError } from '../sim/input/errors.ts';
import type { Budget } from './budget.ts';
import { bytesOf, createFrame, outgoing } from './frame.ts';
import { expectFrames, type Hosted, type Made, madeReply, renderHeader } from './hosted.ts';
import { OptionRoom } from './option-room.ts';
import type { EnvRequest, Reply, RequestOf } from './protocol.ts';

export class HostedBatch implements Hosted {
  readonly made: Made;
  private readonly wholeFrame: () => Uint8Array;

  static async open({ task, options, batch, lockstep }: RequestOf<'make'>, budget: Budget): Promise<HostedBatch> {
    let release = (): void => {};
    const host: Host = {
      createResults: (layout, rows) => createFrame(layout, rows, SharedArrayBuffer),
      findMemory(samples, { numEnvs, threads }) {
        const plan = planMemory(samples, numEnvs, threads, budget.roomFor(numEnvs));
        release = budget.reserve(numEnvs, plan.bytes);
        return plan;
      },
    };
    try {
      // `options` go to the envs alone, so a client cannot smuggle in a path as `tasks`.
      const opened = await Batch.open(task, splitOptions(batch).config, options, host);
      return new HostedBatch(opened, release, new OptionRoom(budget, opened.roster.descriptions), lockstep);
    } catch (error) {
      release();
      throw error;
    }
  }

  private constructor(
    private readonly batch: Batch,
    private readonly release: () => void,
    private readonly optionRoom: OptionRoom,
    lockstep: boolean,
  ) {
    this.wholeFrame = outgoing(batch.shared.current, lockstep);
    this.made = madeReply(batch.all.length, batch.layout, batch.roster.descriptions);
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
        this.optionRoom.bookOptions(envs, request.options);
        await batch.reset(envs, request.seeds ?? request.seed, request.options);
        return { frames: [this.resultsOf(envs)] };
      case 'queue':
        this.optionRoom.bookOptions(envs, request.options);
        await batch.queue(envs, request.options);
        return {};
      case 'episodes': {
        const readers = {
          seeds: async () => (await batch.read<bigint>('episodeSeed', envs)).map(String),
          options: () => batch.read('episodeOptions', envs),
          queued: () => batch.queued(envs),
        };
        const header: Record<string, unknown> = {};
        for (const name of request.with) header[name] = await readers[name]();
        return { header };
      }
      case 'restore':
        if (request.saved !== undefined) throw new InputError('a batch is restored from snapshots only');
        this.optionRoom.bookSnapshots(envs, frames);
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
    this.optionRoom.release();
    return this.batch.close();
  }

  private resultsOf(envs: readonly number[]): Uint8Array {
    return envs === this.batch.all ? this.wholeFrame() : this.copyOf(this.batch.shared.current, envs);
  }

  private copyOf(buffers: Buffers, envs: readonly number[]): Uint8Array {
    return bytesOf(gatherRows(createFrame(this.batch.layout, envs.length), buffers, envs));
  }
}

/** A batch on worker threads. Its results have a row for each body of each chosen env. */

import type { Description } from '../env/core/description.ts';
import type { Buffers } from '../env/core/results.ts';
import { Batch, type Host } from '../env/vector/batch.ts';
import { planMemory } from '../env/vector/memory.ts';
import { entryFor } from '../env/vector/mixture.ts';
import { splitOptions } from '../env/vector/options.ts';
import { gatherRows, isFlagged } from '../env/vector/rows.ts';
import type { SavedEnv } from '../env/vector/saves.ts';
import { InputError } from '../sim/input/errors.ts';
import { blocksOf, boxesOf } from './box-requests.ts';
import type { Budget } from './budget.ts';
import { bytesOf, createFrame, outgoing } from './frame.ts';
import { expectFrames, framesPerWorld, type Hosted, type Made, madeReply, renderHeader } from './hosted.ts';
import { OptionRoom } from './option-room.ts';
import type { EnvRequest, Reply, RequestOf } from './protocol.ts';
import { SavedStates } from './saved-states.ts';

export class HostedBatch implements Hosted {
  readonly made: Made;
  private readonly wholeFrame: () => Uint8Array;
  private readonly saves = new SavedStates<SavedEnv>();
  private readonly optionRoom: OptionRoom;
  private readonly bookSaves: (bytes: number) => void;
  private readonly bookAdvice: (bytes: number) => void;
  private isClosed = false;

  static async open(
    { task, options, batch, lockstep }: RequestOf<'make'>,
    budget: Budget,
    experts?: string,
  ): Promise<HostedBatch> {
    let release = (): void => {};
    const host: Host = {
      createResults: (layout, rows) => createFrame(layout, rows, SharedArrayBuffer),
      findMemory(samples, { numEnvs, threads }) {
        const plan = planMemory(samples, numEnvs, threads, budget.roomFor(numEnvs));
        release = budget.reserve(numEnvs, plan.bytes);
        return plan;
      },
      experts,
    };
    try {
      // `options` go to the envs alone, so a client cannot smuggle in a path as `tasks`.
      const opened = await Batch.open(
        task,
        { ...splitOptions(batch).config, parallel: batch?.parallel },
        options,
        host,
      );
      return new HostedBatch(opened, release, budget, lockstep);
    } catch (error) {
      release();
      throw error;
    }
  }

  private constructor(
    private readonly batch: Batch,
    private readonly release: () => void,
    budget: Budget,
    lockstep: boolean,
  ) {
    this.wholeFrame = outgoing(batch.shared.current, lockstep);
    const { stateLength, descriptions } = batch.roster;
    this.made = madeReply(batch.all.length * batch.bodies, stateLength, batch.layout, descriptions);
    this.optionRoom = new OptionRoom(budget, descriptions);
    this.bookSaves = budget.account();
    this.bookAdvice = budget.account();
  }

  async answer(request: EnvRequest, frames: Uint8Array[]): Promise<Reply> {
    const { batch } = this;
    const { final } = batch.shared;
    const envs = batch.choose('envs' in request ? request.envs : undefined);
    expectFrames(frames, framesPerWorld(request) * envs.length, request.type);
    const forAll = (input: unknown): unknown[] => new Array(envs.length).fill(input);
    switch (request.type) {
      case 'step': {
        await batch.step(envs, request.actions);
        const ended = final ? envs.filter((env) => isFlagged(final, env * batch.bodies)) : [];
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
          seeds: async () => (await batch.ask<bigint>('episodeSeed', envs)).map(String),
          options: () => batch.ask('episodeOptions', envs),
          queued: () => batch.queued(envs),
        };
        const header: Record<string, unknown> = {};
        for (const name of request.with) header[name] = await readers[name]();
        return { header };
      }
      case 'restore':
        await this.restore(envs, request, frames);
        return { frames: [this.resultsOf(envs)] };
      case 'observe':
        await batch.ask('observe', envs);
        return { frames: [this.resultsOf(envs)] };
      case 'save':
        this.saves.free(request.free ?? []);
        return { header: { saved: await this.save(envs) } };
      case 'free':
        await this.free(request.saved);
        return {};
      case 'expert':
        this.bookAdvice(this.made.rows * Math.max(...batch.roster.liveBytes));
        return { header: { actions: (await batch.ask<number[]>('expert', envs, forAll(request.name))).flat() } };
      case 'state':
        return {
          frames: [
            Buffer.concat((await batch.ask<Float32Array>('state', envs)).map(({ buffer }) => new Uint8Array(buffer))),
          ],
        };
      case 'locate':
        return { header: { positions: (await batch.ask<number[][]>('locate', envs)).flat() } };
      case 'read':
        return { frames: await batch.ask<Uint8Array>('readBox', envs, boxesOf(request, envs.length)) };
      case 'write': {
        // A frame may be a view of a far larger buffer, all of which would be copied to each thread.
        const blocks = blocksOf(
          request,
          frames.map((frame) => new Uint8Array(frame)),
        );
        await batch.ask('checkBlocks', envs, blocks);
        await batch.ask('writeBox', envs, blocks);
        return {};
      }
      case 'tick':
        await batch.ask('tick', envs, forAll(request.ticks));
        return {};
      case 'describe': {
        const present = await batch.ask<Description>('describe', envs);
        // A batch may add to the fields of an env's `info`.
        const infoOf = (i: number) => entryFor(batch.roster.descriptions, envs[i]).info;
        return { header: { descriptions: present.map((each, i) => ({ ...each, info: infoOf(i) })) } };
      }
      case 'hash':
        return { header: { hashes: await batch.ask('hash', envs) } };
      case 'snapshot':
        return { frames: await batch.ask<Uint8Array>('snapshot', envs) };
      case 'render': {
        const header = renderHeader(request, envs.length);
        return { header, frames: await batch.ask<Uint8Array>('render', envs, forAll(request)) };
      }
      default:
        throw new InputError(`${request.type} is for single envs; restore a snapshot of the batch's env into one`);
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.release();
    this.bookSaves(0);
    this.bookAdvice(0);
    this.optionRoom.release();
    return this.batch.close();
  }

  private restore(
    envs: readonly number[],
    { saved, reseed }: RequestOf<'restore'>,
    frames: Uint8Array[],
  ): Promise<void> {
    const { batch } = this;
    if (saved === undefined) {
      this.optionRoom.bookSnapshots(envs, frames);
      return batch.restore(envs, frames, reseed);
    }
    if (!Array.isArray(saved) || saved.length !== envs.length) {
      throw new InputError(`saved: expected a list of ${envs.length} numbers, one for each env`);
    }
    const copies = saved.map((number) => this.saves.get(number));
    this.optionRoom.bookCopies(
      envs,
      copies.map((copy, i) => batch.saves.placeOf(copy, envs[i]).env),
    );
    return batch.restore(envs, copies, reseed);
  }

  /** Returns the states' numbers. Their live regions are booked beforehand, and what else they hold once it is known. */
  private async save(envs: readonly number[]): Promise<number[]> {
    let numbers: number[] = [];
    try {
      await this.bookRoomToSave(envs);
      numbers = (await this.batch.save(envs)).map((copy) => this.saves.add(copy));
      this.settleSaves();
      return numbers;
    } catch (error) {
      await this.free(numbers);
      throw error;
    }
  }

  /** Spare memory is moved between threads only if there is no room without it. */
  private async bookRoomToSave(envs: readonly number[]): Promise<void> {
    const { saves } = this.batch;
    const flushed = saves.flush();
    try {
      this.settleSaves(envs);
    } catch {
      await flushed;
      await saves.gatherSpares(envs);
      this.settleSaves(envs);
    }
  }

  private async free(numbers: number[]): Promise<void> {
    this.saves.free(numbers);
    await this.batch.saves.flush();
    this.settleSaves();
  }

  /** The client may have gone while the threads were at work. */
  private settleSaves(toSave?: readonly number[]): void {
    if (!this.isClosed) this.bookSaves(this.batch.saves.bytesWith(toSave));
  }

  private resultsOf(envs: readonly number[]): Uint8Array {
    return envs === this.batch.all ? this.wholeFrame() : this.copyOf(this.batch.shared.current, envs);
  }

  private copyOf(buffers: Buffers, envs: readonly number[]): Uint8Array {
    const rows = this.batch.rowsOf(envs);
    return bytesOf(gatherRows(createFrame(this.batch.layout, rows.length), buffers, rows));
  }
}

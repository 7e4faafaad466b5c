/** Envs that live on a server, with the methods of those in this process. Every call is awaited. */
import ndarray, { type NdArray } from 'ndarray';
import { type ResetOptions, type ResetResult, resetSchema, type StepResult } from '../env/core/base-env.ts';
import type { Description } from '../env/core/description.ts';
import {
  type Buffers,
  createBuffers,
  type Observation,
  type ResultLayout,
  readInfo,
  readObservation,
} from '../env/core/results.ts';
import { readEpisodeFiles } from '../env/node/option-files.ts';
import type { EpisodeOptions } from '../env/options.ts';
import type { RenderOptions } from '../env/render/render.ts';
import type { BoxSpace, DiscreteSpace, Space } from '../env/spaces.ts';
import type { BatchEpisodeOptions } from '../env/vector/batch.ts';
import { describeEnv } from '../env/vector/mixture.ts';
import type { Autoreset } from '../env/vector/options.ts';
import { presenter, type VectorObservation, type VectorReset, type VectorStep } from '../env/vector/presenter.ts';
import { gatherRows } from '../env/vector/rows.ts';
import { type Chosen, chosenSchema, type VectorResetOptions, vectorResetSchema } from '../env/vector/vector-env.ts';
import { parseInput } from '../sim/input/errors.ts';
import type { Seed } from '../sim/random.ts';
import type { Answer, Connection } from './connection.ts';
import { fromFrame } from './frame.ts';
import type { Made } from './hosted.ts';

export type MadeEnv = Made & { env: number };

/** The reply to `episodes`. */
interface Episodes {
  seeds: string[];
  options: EpisodeOptions[];
}

/** Room for the header of a piece of an upload. */
const UPLOAD_HEADER_BYTES = 256;

function layoutOf({ columns, observationSpace: whole, description }: Made): ResultLayout {
  const spaces = whole.type === 'dict' ? Object.values(whole.spaces) : [whole];
  const parts = spaces.map((space, i) => {
    const { name, dtype, shape } = columns[i];
    return { name, space, dtype: dtype as BoxSpace['dtype'], length: shape.reduce((product, side) => product * side) };
  });
  return { parts, infoFields: description.info, actions: description.actions.length };
}

abstract class Remote {
  readonly actionSpace: DiscreteSpace;
  readonly observationSpace: Space;
  /** @internal */
  protected readonly layout: ResultLayout;
  /** @internal One for each task. */
  protected readonly descriptions: readonly Description[];
  readonly #connection: Connection;
  readonly #made: MadeEnv;
  #closing: Promise<unknown> | undefined;

  /** @internal */
  constructor(connection: Connection, made: MadeEnv) {
    this.#connection = connection;
    this.#made = made;
    this.layout = layoutOf(made);
    this.descriptions = made.descriptions ?? [made.description];
    this.actionSpace = { type: 'discrete', n: this.layout.actions };
    this.observationSpace = made.observationSpace;
  }

  /** The description of one env's task, with the constructor's options. */
  describe(env = 0): Description {
    return describeEnv(this.descriptions, env, this.#made.rows);
  }

  /** Never fails: a server that cannot be reached has freed the env already. */
  async close(): Promise<void> {
    this.#closing ??= this.ask('close').catch(() => {});
    await this.#closing;
  }

  /** @internal */
  protected ask<Header>(type: string, fields?: object, frames?: readonly Uint8Array[]): Promise<Answer<Header>> {
    return this.#connection.request({ type, env: this.#made.env, ...fields }, frames);
  }

  /** @internal The server reads no files, so it is sent their contents. */
  protected withContents(options: unknown): unknown {
    const tasks = this.descriptions.map(({ task }) => task);
    return readEpisodeFiles(tasks, options ?? undefined);
  }

  /** @internal */
  protected async askEpisodes<Name extends keyof Episodes>(name: Name, fields?: object): Promise<Episodes[Name]> {
    return (await this.ask<Episodes>('episodes', { with: [name], ...fields })).header[name];
  }

  /** @internal Snapshots that do not fit in one message go ahead in pieces. */
  protected async askToRestore(fields: object, snapshots: readonly Uint8Array[]): Promise<Answer<unknown>> {
    const connection = this.#connection;
    if (connection.fits({ type: 'restore', env: this.#made.env, ...fields }, snapshots)) {
      return this.ask('restore', fields, snapshots);
    }
    const pieceBytes = connection.maxMessageBytes - UPLOAD_HEADER_BYTES;
    for (const [index, snapshot] of snapshots.entries()) {
      for (let offset = 0; offset === 0 || offset < snapshot.length; offset += pieceBytes) {
        const piece = snapshot.subarray(offset, offset + pieceBytes);
        await this.ask('upload', { index, offset, size: snapshot.length }, [piece]);
      }
    }
    return this.ask('restore', { ...fields, uploaded: true });
  }
}

export class RemoteEnv<O = Observation> extends Remote {
  async reset(request: ResetOptions = {}): Promise<ResetResult<O>> {
    const { seed, options } = parseInput(resetSchema, request, 'reset');
    const answer = await this.ask('reset', { seed: seed ?? undefined, options: this.withContents(options) });
    return this.#present(this.#rowOf(answer));
  }

  async queue(options: EpisodeOptions): Promise<void> {
    await this.ask('queue', { options: this.withContents(options) });
  }

  async episodeSeed(): Promise<bigint> {
    return BigInt((await this.askEpisodes('seeds'))[0]);
  }

  async episodeOptions(): Promise<EpisodeOptions> {
    return (await this.askEpisodes('options'))[0];
  }

  async step(action: number): Promise<StepResult<O>> {
    const row = this.#rowOf(await this.ask('step', { actions: [action] }));
    const flags = { terminated: row.terminated[0] === 1, truncated: row.truncated[0] === 1 };
    return { ...this.#present(row), reward: row.reward[0], ...flags };
  }

  async hash(): Promise<string> {
    return (await this.ask<{ hashes: string[] }>('hash')).header.hashes[0];
  }

  async snapshot(): Promise<Uint8Array> {
    return new Uint8Array((await this.ask('snapshot')).frames[0]);
  }

  async render(options?: RenderOptions): Promise<NdArray<Uint8Array>> {
    const { header, frames } = await this.ask<{ shape: number[] }>('render', { options });
    return ndarray(new Uint8Array(frames[0]), header.shape);
  }

  async restore(snapshot: Uint8Array, { reseed }: { reseed?: Seed } = {}): Promise<ResetResult<O>> {
    return this.#present(this.#rowOf(await this.askToRestore({ reseed }, [snapshot])));
  }

  #rowOf({ frames }: Answer<unknown>): Buffers {
    return fromFrame(frames[0], this.layout, 1);
  }

  #present(row: Buffers): ResetResult<O> {
    return {
      observation: readObservation(this.layout, row, 0, false) as O,
      info: readInfo(this.layout, row, 0, false),
    };
  }
}

const listed = ({ envs }: Chosen): { envs?: number[] } => ({ envs: envs && Array.from(envs) });

export class RemoteVectorEnv<O = VectorObservation> extends Remote {
  readonly numEnvs: number;
  readonly autoreset: Autoreset;

  /** @internal */
  constructor(connection: Connection, made: MadeEnv, autoreset: Autoreset) {
    super(connection, made);
    this.numEnvs = made.rows;
    this.autoreset = autoreset;
  }

  async reset(request: VectorResetOptions = {}): Promise<VectorReset<O>> {
    const { seed, options } = parseInput(vectorResetSchema, request, 'reset');
    const seeding = Array.isArray(seed) ? { seeds: seed } : { seed: seed ?? undefined };
    const answer = await this.ask('reset', { ...seeding, options: this.withContents(options), ...listed(request) });
    return this.#present(this.#rowsOf(answer, request));
  }

  async queue(options: BatchEpisodeOptions, chosen: Chosen = {}): Promise<void> {
    const envs = listed(parseInput(chosenSchema, chosen, 'queue'));
    await this.ask('queue', { options: this.withContents(options), ...envs });
  }

  async episodeSeeds(chosen: Chosen = {}): Promise<bigint[]> {
    return (await this.askEpisodes('seeds', listed(chosen))).map(BigInt);
  }

  async episodeOptions(chosen: Chosen = {}): Promise<EpisodeOptions[]> {
    return this.askEpisodes('options', listed(chosen));
  }

  async step(actions: ArrayLike<number>, chosen: Chosen = {}): Promise<VectorStep<O>> {
    const answer = await this.ask('step', { actions: Array.from(actions), ...listed(chosen) });
    const rows = this.#rowsOf(answer, chosen);
    const { reward, terminated, truncated } = rows;
    const result = { ...this.#present(rows), reward, terminated, truncated };
    if (this.autoreset !== 'same-step') return result;
    // The second frame has rows only for the episodes that ended.
    let ended = 0;
    const places = Array.from(terminated, (flag, row) => (flag || truncated[row] ? ended++ : -1));
    const last = fromFrame(answer.frames[1] ?? new Uint8Array(), this.layout, ended);
    const spread = gatherRows(createBuffers(this.layout, places.length), last, places, (place) => place >= 0);
    const { observation, info } = this.#present(spread);
    return { ...result, finalObservation: observation, finalInfo: info };
  }

  async hash(chosen: Chosen = {}): Promise<string[]> {
    return (await this.ask<{ hashes: string[] }>('hash', listed(chosen))).header.hashes;
  }

  async snapshot(chosen: Chosen = {}): Promise<Uint8Array[]> {
    return (await this.ask('snapshot', listed(chosen))).frames.map((frame) => new Uint8Array(frame));
  }

  async restore(snapshots: readonly Uint8Array[], options: Chosen & { reseed?: Seed } = {}): Promise<VectorReset<O>> {
    const answer = await this.askToRestore({ reseed: options.reseed, ...listed(options) }, snapshots);
    return this.#present(this.#rowsOf(answer, options));
  }

  #rowsOf({ frames }: Answer<unknown>, { envs }: Chosen): Buffers {
    return fromFrame(frames[0], this.layout, envs?.length ?? this.numEnvs);
  }

  #present(rows: Buffers): VectorReset<O> {
    return presenter<O>(this.layout, rows)();
  }
}

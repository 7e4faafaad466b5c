/** One world on the server's own thread. Its results have a row for each body. */
import type { Buffers } from '../env/core/results.ts';
import { type Driver, driverOf, sceneOf } from '../env/internal.ts';
import { makeParallel, type ParallelEnv } from '../env/multi-agent.ts';
import { renderBytes } from '../env/render/render.ts';
import { Scribe } from '../env/state/recording.ts';
import { planMemory } from '../env/vector/memory.ts';
import { InputError } from '../sim/input/errors.ts';
import { parseSeed, type Seed } from '../sim/random.ts';
import { fillBox, readBox } from './boxes.ts';
import type { Budget } from './budget.ts';
import { createFrame, outgoing } from './frame.ts';
import { expectFrames, type Hosted, type Made, madeReply, renderHeader } from './hosted.ts';
import { OptionRoom } from './option-room.ts';
import { type EnvRequest, Refusal, type Reply, type RequestOf } from './protocol.ts';
import { SavedStates } from './saved-states.ts';

/** The requests that an env answers before it has an episode. */
const BEFORE_EPISODE = ['reset', 'restore', 'queue', 'record', 'episodes'];
/** In the bookings of options, a single env is member 0. */
const ITSELF = [0];

const optionalSeed = (seed: Seed | undefined): bigint | undefined => (seed === undefined ? undefined : parseSeed(seed));

function singleOptions(options: RequestOf<'queue'>['options']): Record<string, unknown> {
  if (Array.isArray(options)) throw new InputError('a list of options is for batches only; give one object');
  return options;
}

export class HostedEnv implements Hosted {
  readonly made: Made;
  private readonly env: ParallelEnv;
  private readonly driver: Driver;
  private readonly rows: Buffers;
  private readonly frame: () => Uint8Array;
  private readonly release: () => void;
  private readonly saves: SavedStates;
  private readonly optionRoom: OptionRoom;
  /** It is there while the client keeps a recording. */
  private scribe: Scribe | undefined;

  constructor({ task, options, lockstep }: RequestOf<'make'>, budget: Budget) {
    if (Array.isArray(task)) throw new InputError('a list of tasks is for batches only; give one id');
    const env = makeParallel(task, options);
    this.env = env;
    this.driver = driverOf(env);
    const { layout } = this.driver;
    try {
      const { bytes, storeBytes } = planMemory([{ layout, planet: env.planet }], 1, 0, budget.roomFor(1));
      env.planet.store.limitMemory(storeBytes[0]);
      this.release = budget.reserve(1, bytes);
    } catch (error) {
      env.close();
      throw error;
    }
    this.saves = new SavedStates(env, budget);
    this.rows = createFrame(layout, env.bodies);
    this.frame = outgoing(this.rows, lockstep);
    this.made = madeReply(env.bodies, layout, [env.describe()]);
    this.optionRoom = new OptionRoom(budget, [this.made.description]);
  }

  answer(request: EnvRequest, frames: Uint8Array[]): Reply {
    const { env } = this;
    if ('envs' in request || 'seeds' in request) throw new InputError('`envs` and `seeds` are for batches only');
    expectFrames(frames, request.type === 'restore' && request.saved === undefined ? 1 : 0, request.type);
    if (!BEFORE_EPISODE.includes(request.type)) this.driver.checkStarted(request.type);
    if (this.scribe && (request.type === 'restore' || request.type === 'set')) {
      throw new InputError(
        `a recording holds only seeds, options and actions, so ${request.type} must wait for its end`,
      );
    }
    switch (request.type) {
      case 'step':
        return this.step(request.actions);
      case 'reset':
        return this.reset(optionalSeed(request.seed), request.options && singleOptions(request.options));
      case 'queue':
        this.optionRoom.bookOptions(ITSELF, singleOptions(request.options));
        env.queue(singleOptions(request.options));
        return {};
      case 'episodes': {
        const readers = {
          seeds: () => String(env.episodeSeed),
          options: () => env.episodeOptions,
          queued: () => this.driver.queuedOptions ?? null,
        };
        return { header: Object.fromEntries(request.with.map((name) => [name, [readers[name]()]])) };
      }
      case 'record':
        this.scribe = request.on ? new Scribe(env) : undefined;
        return { header: { recording: this.scribe?.blank } };
      case 'restore':
        this.optionRoom.bookSnapshots(ITSELF, frames);
        this.driver.restore(
          request.saved === undefined ? frames[0] : this.saves.get(request.saved),
          optionalSeed(request.reseed),
        );
        return { header: { seed: String(env.episodeSeed) }, frames: this.observe() };
      case 'observe':
        return { frames: this.observe() };
      case 'hash':
        return { header: { hashes: [env.hash()] } };
      case 'snapshot':
        return { frames: [env.snapshot()] };
      case 'render':
        return { header: renderHeader(request, 1), frames: [renderBytes(sceneOf(env), request)] };
      case 'save':
        return { header: { saved: this.saves.add() } };
      case 'free':
        this.saves.free(request.saved);
        return {};
      case 'locate':
        return { header: { positions: sceneOf(env).bodies.map(({ x, y, z }) => [x, y, z]) } };
      case 'totals':
        return { header: { totals: env.planet.totals() } };
      case 'get':
        return { header: { block: env.planet.get(...request.position) } };
      case 'read':
        return readBox(env.planet, request);
      case 'set':
        return fillBox(env.planet, request);
    }
  }

  close(): void {
    this.saves.free();
    this.env.close();
    this.optionRoom.release();
    this.release();
  }

  private step(actions: number[]): Reply {
    if (actions.length !== this.made.rows) {
      throw new InputError(`expected ${this.made.rows} actions, one for each body, not ${actions.length}`);
    }
    const lack = this.scribe?.lackOfRoom();
    if (lack) throw new Refusal('limit', lack);
    this.driver.step(actions);
    const frames = this.observe();
    return { header: this.scribe && { recorded: this.scribe.afterStep(actions) }, frames };
  }

  private reset(seed: bigint | undefined, options: Record<string, unknown> | undefined): Reply {
    const { driver, scribe } = this;
    const lack = scribe?.lackOfRoom(
      options ?? (seed === undefined ? (driver.queuedOptions ?? driver.episodeOptions) : {}),
    );
    if (lack) throw new Refusal('limit', lack);
    this.optionRoom.bookOptions(ITSELF, options);
    driver.reset(seed, options);
    const frames = this.observe();
    return { header: { seed: String(this.env.episodeSeed), recorded: scribe?.afterReset() }, frames };
  }

  private observe(): Uint8Array[] {
    this.driver.write(this.rows);
    return [this.frame()];
  }
}

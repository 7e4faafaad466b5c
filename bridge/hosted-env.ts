/** One world on the server's own thread. Its results have a row for each body. */

import type { Buffers } from '../env/core/results.ts';
import { type Driver, driverOf, sceneOf } from '../env/internal.ts';
import { makeParallel, type ParallelEnv } from '../env/multi-agent.ts';
import { globalStateLength } from '../env/observations/global-state.ts';
import { renderBytes } from '../env/render/render.ts';
import { Scribe } from '../env/state/recording.ts';
import type { Saved } from '../env/state/saved.ts';
import { Advice, type Experts } from '../env/vector/advice.ts';
import { readBox, setBox, writeBox } from '../env/vector/boxes.ts';
import { Holdings } from '../env/vector/holdings.ts';
import { liveBytes, planMemory } from '../env/vector/memory.ts';
import type { BlockInput } from '../sim/blocks/readable.ts';
import { InputError } from '../sim/input/errors.ts';
import { parseSeed, type Seed } from '../sim/random.ts';
import { blocksOf, boxesOf } from './box-requests.ts';
import type { Budget } from './budget.ts';
import { createFrame, outgoing } from './frame.ts';
import { expectFrames, framesPerWorld, type Hosted, type Made, madeReply, renderHeader } from './hosted.ts';
import { OptionRoom } from './option-room.ts';
import { type EnvRequest, Refusal, type Reply, type RequestOf } from './protocol.ts';
import { SavedStates } from './saved-states.ts';

/** The requests that an env answers before it has an episode. */
const BEFORE_EPISODE = ['reset', 'restore', 'queue', 'record', 'episodes'];
/** The requests that change an env in a way that a recording cannot hold. */
const UNRECORDABLE = ['restore', 'set', 'write', 'tick'];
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
  private readonly saves = new SavedStates<{ saved: Saved; free(): void }>();
  private readonly holdings = new Holdings();
  private readonly bookSaves: (bytes: number) => void;
  private readonly advice: Advice;
  private readonly bookAdvice: (bytes: number) => void;
  /** An upper bound on what a saved copy of the live region takes, or an expert's map of it. */
  private readonly liveBytes: number;
  private readonly optionRoom: OptionRoom;
  /** It is there while the client keeps a recording. */
  private scribe: Scribe | undefined;

  constructor({ task, options, lockstep }: RequestOf<'make'>, budget: Budget, experts: Experts) {
    if (Array.isArray(task)) throw new InputError('a list of tasks is for batches only; give one id');
    const env = makeParallel(task, options);
    this.env = env;
    this.driver = driverOf(env);
    const { layout } = this.driver;
    const sample = { layout, planet: env.planet, bodies: sceneOf(env).bodies };
    try {
      const { bytes, storeBytes } = planMemory([sample], 1, 0, budget.roomFor(1));
      env.planet.store.limitMemory(storeBytes[0]);
      this.release = budget.reserve(1, bytes);
    } catch (error) {
      env.close();
      throw error;
    }
    this.liveBytes = liveBytes(sample);
    this.bookSaves = budget.account();
    this.advice = new Advice(env, experts);
    this.bookAdvice = budget.account();
    this.rows = createFrame(layout, env.bodies);
    this.frame = outgoing(this.rows, lockstep);
    this.made = madeReply(env.bodies, globalStateLength(sceneOf(env)), layout, [env.describe()]);
    this.optionRoom = new OptionRoom(budget, [this.made.description]);
  }

  answer(request: EnvRequest, frames: Uint8Array[]): Reply {
    const { env } = this;
    if ('envs' in request || 'seeds' in request) throw new InputError('`envs` and `seeds` are for batches only');
    expectFrames(frames, framesPerWorld(request), request.type);
    if (!BEFORE_EPISODE.includes(request.type)) this.driver.checkStarted(request.type);
    if (this.scribe && UNRECORDABLE.includes(request.type)) {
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
        return this.restore(request, frames);
      case 'observe':
        return { frames: this.observe() };
      case 'describe':
        return { header: { descriptions: [env.describe()] } };
      case 'hash':
        return { header: { hashes: [env.hash()] } };
      case 'snapshot':
        return { frames: [env.snapshot()] };
      case 'render':
        return { header: renderHeader(request, 1), frames: [renderBytes(sceneOf(env), request)] };
      case 'save':
        this.free(request.free ?? []);
        return { header: { saved: this.save() } };
      case 'free':
        this.free(request.saved);
        return {};
      case 'state':
        return { frames: [new Uint8Array(env.state().buffer)] };
      case 'expert':
        this.bookAdvice(env.bodies * this.liveBytes);
        return { header: { actions: this.advice.ask(request.name) } };
      case 'locate':
        return { header: { positions: sceneOf(env).bodies.map(({ x, y, z }) => [x, y, z]) } };
      case 'totals':
        return { header: { totals: env.planet.totals() } };
      case 'get':
        return { header: { block: env.planet.get(...request.position) } };
      case 'read':
        return { frames: boxesOf(request, 1).map((box) => readBox(env.planet, box)) };
      case 'set':
        setBox(env.planet, request, request.block as BlockInput);
        return this.edited();
      case 'write':
        writeBox(env.planet, blocksOf(request, frames)[0]);
        return this.edited();
      case 'tick':
        env.planet.tick(request.ticks);
        return this.edited();
    }
  }

  close(): void {
    this.free();
    this.bookAdvice(0);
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
    this.advice.keepUp();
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
    this.advice.forget();
    const frames = this.observe();
    return { header: { seed: String(this.env.episodeSeed), recorded: scribe?.afterReset() }, frames };
  }

  private restore({ saved, reseed }: RequestOf<'restore'>, frames: Uint8Array[]): Reply {
    if (Array.isArray(saved)) throw new InputError('a list of saved states is for batches only; give one number');
    this.optionRoom.bookSnapshots(ITSELF, frames);
    this.driver.restore(saved === undefined ? frames[0] : this.saves.get(saved).saved, optionalSeed(reseed));
    this.advice.forget();
    return { header: { seed: String(this.env.episodeSeed) }, frames: this.observe() };
  }

  /** Returns the state's number. */
  private save(): number {
    const saved = this.env.save();
    const letGo = this.holdings.hold(saved, this.env.options);
    const free = (): void => {
      letGo();
      saved.free();
    };
    try {
      this.bookSaves((this.saves.count + 1) * this.liveBytes + this.holdings.bytes);
    } catch (error) {
      free();
      throw error;
    }
    return this.saves.add({ saved, free });
  }

  private free(numbers?: number[]): void {
    this.saves.free(numbers);
    this.bookSaves(this.saves.count * this.liveBytes + this.holdings.bytes);
  }

  private edited(): Reply {
    this.advice.forget();
    return {};
  }

  private observe(): Uint8Array[] {
    this.driver.write(this.rows);
    return [this.frame()];
  }
}

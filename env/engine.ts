/** Runs episodes of one task, and writes results into arrays that the caller owns. A step allocates nothing. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { InputError } from '../sim/errors.ts';
import { Planet, type PlanetState } from '../sim/planet.ts';
import { act } from './body/act.ts';
import { ACTIONS } from './body/actions.ts';
import type { Body } from './body/body.ts';
import { writeMask } from './body/mask.ts';
import { live } from './body/vitals.ts';
import { type Buffers, COMMON_INFO, type Layout } from './buffers.ts';
import { type Description, describe } from './describe.ts';
import { Episode } from './episode.ts';
import { VARIED_LAWS } from './law-split.ts';
import { OBSERVERS } from './observations/index.ts';
import type { Observer } from './observations/observer.ts';
import { type Config, resolveConfig } from './options.ts';
import { Saved } from './saved.ts';
import { checkIdentity, decodeSnapshot, encodeSnapshot, type Identity, identify } from './snapshot.ts';
import { type Space, spaceOf } from './spaces.ts';
import { getTask } from './tasks/registry.ts';
import { type AnyTask, MAX_PLOTS } from './tasks/task.ts';
import { wrap } from './torus.ts';
import { Worlds } from './worlds.ts';

/** Freed saves whose memory is kept for the next ones. */
const MAX_SPARE_SAVES = 8;
const MAX_BODIES = 16;

const LAW_INFO = VARIED_LAWS.map((name) => ({ name: `laws.${name}`, type: 'float' }) as const);

function checkAction(action: unknown): void {
  if (Number.isInteger(action) && (action as number) >= 0 && (action as number) < ACTIONS.length) return;
  const found = typeof action === 'number' ? `${action} is out of range` : `got the ${typeof action} ${String(action)}`;
  throw new InputError(`action: ${found}; an action is an integer from 0 to ${ACTIONS.length - 1}`);
}

function countBodies(task: AnyTask, config: Config): number {
  const count = task.bodies?.(config) ?? 1;
  if (Number.isInteger(count) && count >= 1 && count <= MAX_BODIES) return count;
  throw new InputError(`${task.id}: bodies() gave ${count}; a task has 1 to ${MAX_BODIES} bodies`);
}

export class Engine {
  readonly task: AnyTask;
  readonly config: Config;
  readonly planet: Planet;
  readonly scene: Episode;
  readonly bodies: Body[];
  readonly layout: Layout;
  readonly observationSpace: Space;
  started = false;
  /** Every body has terminated or been truncated. */
  done = false;

  #closed = false;
  #wasSetUp = false;
  #identity: Identity | undefined;
  readonly #worlds: Worlds;
  readonly #observer: Observer;
  readonly #blindMask: boolean;
  readonly #shaped: boolean;
  readonly #turnOrder: number[];
  readonly #centres: [number, number][];
  readonly #spareSaves: PlanetState[] = [];

  constructor(id: string, options?: unknown) {
    const task = getTask(id);
    const config = resolveConfig(task, options);
    const terrain = task.terrain?.(config);
    this.task = task;
    this.config = config;
    this.planet = new Planet(
      { ...config.planet, laws: config.laws } as ConstructorParameters<typeof Planet>[0],
      terrain,
    );
    this.scene = new Episode(this.planet, config, terrain, countBodies(task, config));
    this.bodies = this.scene.bodies;
    this.#worlds = new Worlds(this.scene);
    this.#observer = OBSERVERS[config.observation](this.scene);
    this.#blindMask = this.#observer.blind || config.hide.includes('material') || config.hide.includes('level');
    this.#shaped = config.reward === 'shaped' && task.progress !== undefined;
    this.#turnOrder = this.bodies.map(({ index }) => index);
    this.#centres = this.bodies.map(() => [0, 0]);
    const infoFields = [...COMMON_INFO, ...(config.lawSplit ? LAW_INFO : []), ...(task.info?.fields ?? [])];
    this.layout = { parts: this.#observer.parts, infoFields, actions: ACTIONS.length };
    this.observationSpace = spaceOf(this.layout.parts);
  }

  /** The seed of this episode. A reset with it plays the episode again. */
  get seed(): bigint {
    return this.scene.seed;
  }

  /** Throws unless there is an episode to call `method` on. */
  checkStarted(method: string): void {
    this.#checkOpen();
    if (!this.started) throw new InputError(`${method}() was called before reset(); reset the env first`);
  }

  #checkOpen(): void {
    if (this.#closed) throw new InputError('this env is closed; make another');
  }

  #nextSeed(): bigint {
    if (this.started) return this.scene.streamOf(this.seed, 'next').seed();
    return crypto.getRandomValues(new BigUint64Array(1))[0];
  }

  reset(seed: bigint = this.#nextSeed()): void {
    this.#checkOpen();
    const { scene, planet } = this;
    this.started = false;
    scene.begin(seed, this.#worlds.generate(seed));
    scene.state = this.task.setup(scene);
    if (scene.plots.length > MAX_PLOTS) throw new InputError(`${this.task.id}: setup marked over ${MAX_PLOTS} plots`);
    for (const body of this.bodies) {
      if (![body.x, body.y, body.z].every(Number.isInteger) || body.y < 0 || body.y >= planet.height) {
        throw new InputError(`${this.task.id}: setup left a body at ${body.x}, ${body.y}, ${body.z}, which is no cell`);
      }
      body.x = wrap(body.x, planet.width);
      body.z = wrap(body.z, planet.depth);
    }
    // The check costs more than a reset, and a task's mistake shows in its first episode.
    if (!this.#wasSetUp) scene.checkStorable(this.task.id);
    this.#wasSetUp = true;
    this.#focus();
    if (this.#shaped) for (const body of this.bodies) body.progress = this.#progress(body);
    this.started = true;
    this.done = false;
  }

  #focus(): void {
    const centres = this.#centres;
    for (let i = 0; i < centres.length; i++) {
      centres[i][0] = this.bodies[i].x;
      centres[i][1] = this.bodies[i].z;
    }
    this.planet.focus(centres);
  }

  #progress(body: Body): number {
    return Math.max(0, Math.min(1, this.task.progress?.(this.scene, this.scene.state, body) ?? 0));
  }

  /** Body i does `actions[offset + i]`. Those of finished bodies are ignored. */
  step(actions: ArrayLike<number>, offset = 0): void {
    this.checkStarted('step');
    if (this.done) throw new InputError('step() was called after the episode ended; reset the env first');
    const { scene, planet, bodies } = this;
    for (let i = 0; i < bodies.length; i++) if (!bodies[i].finished) checkAction(actions[offset + i]);

    const order = this.#turnOrder;
    if (bodies.length > 1) {
      for (let i = 0; i < order.length; i++) order[i] = i;
      scene.random.shuffle(order);
    }
    for (let i = 0; i < order.length; i++) {
      const body = bodies[order[i]];
      if (!body.finished) act(planet, bodies, body, actions[offset + body.index]);
    }
    scene.steps++;
    this.#focus();
    this.task.update?.(scene, scene.state);
    planet.tick(1);

    for (let i = 0; i < bodies.length; i++) if (!bodies[i].finished) live(planet, bodies[i]);
    let done = true;
    for (let i = 0; i < order.length; i++) {
      const body = bodies[order[i]];
      if (body.finished) body.reward = 0;
      else this.#judge(body);
      done &&= body.finished;
    }
    this.done = done;
  }

  #judge(body: Body): void {
    const { task, scene } = this;
    let reward = task.reward?.(scene, scene.state, body) ?? 0;
    const outcome = body.health > 0 ? task.outcome?.(scene, scene.state, body) : 'failure';
    body.success = outcome === 'success';
    body.terminated = body.success || outcome === 'failure';
    if (outcome && !body.terminated) {
      throw new InputError(`${task.id}: its outcome() gave ${String(outcome)}; give 'success', 'failure' or nothing`);
    }
    body.truncated = !body.terminated && scene.steps >= scene.maxSteps;
    if (body.success) reward += 1;
    if (this.#shaped) {
      // Failing gives back all progress, so dying early never beats trying.
      const progress = body.terminated ? +body.success : this.#progress(body);
      reward += progress - body.progress;
      body.progress = progress;
    }
    if (!Number.isFinite(reward)) throw new InputError(`${task.id}: its reward() or progress() gave no finite number`);
    body.reward = reward;
  }

  /** Writes body i's results into row `firstRow + i`. */
  write(out: Buffers, firstRow = 0): void {
    const { scene, planet, bodies } = this;
    for (let i = 0; i < bodies.length; i++) {
      const body = bodies[i];
      const row = firstRow + i;
      this.#observer.write(body, out.observation, row);
      writeMask(planet, body, this.#blindMask, out.mask, row * ACTIONS.length);
      out.reward[row] = body.reward;
      out.terminated[row] = +body.terminated;
      out.truncated[row] = +body.truncated;

      let at = row * this.layout.infoFields.length;
      out.info[at++] = body.result;
      out.info[at++] = +body.success;
      out.info[at++] = scene.steps;
      if (this.config.lawSplit) for (const name of VARIED_LAWS) out.info[at++] = planet.laws[name];
      this.task.info?.write(scene, scene.state, body, out.info, at);
    }
  }

  describe(): Description {
    return describe(this.task, this.scene, this.layout.infoFields);
  }

  hash(): string {
    this.checkStarted('hash');
    return bytesToHex(sha256(utf8ToBytes(`${this.task.id} ${this.planet.hash()} ${this.scene.serialise()}`)));
  }

  snapshot(): Uint8Array {
    this.checkStarted('snapshot');
    this.scene.checkStorable(this.task.id);
    const header = { task: this.task.id, options: this.config, episode: JSON.parse(this.scene.serialise()) };
    return encodeSnapshot(header, this.planet.encode());
  }

  get #ownIdentity(): Identity {
    this.#identity ??= identify(this.task.id, this.config);
    return this.#identity;
  }

  save(): Saved {
    this.checkStarted('save');
    const spare = this.#spareSaves;
    const contents = {
      identity: this.#ownIdentity,
      planet: this.planet.save(spare.pop()),
      episode: this.scene.serialise(),
    };
    return new Saved(contents, (planet) => {
      if (spare.length < MAX_SPARE_SAVES) spare.push(planet);
    });
  }

  /** With `reseed`, the weather and the task's events take another course from here. */
  restore(from: Uint8Array | Saved, reseed?: bigint): void {
    this.#checkOpen();
    const { scene, planet } = this;
    if (from instanceof Saved) {
      const { contents } = from;
      checkIdentity(contents.identity, this.#ownIdentity);
      planet.restore(contents.planet);
      scene.load(JSON.parse(contents.episode));
    } else if (from instanceof Uint8Array) {
      const snapshot = decodeSnapshot(from);
      checkIdentity(identify(snapshot.task, snapshot.options), this.#ownIdentity);
      scene.check(snapshot.episode);
      planet.decode(snapshot.planet);
      scene.load(snapshot.episode);
    } else {
      throw new InputError('restore() takes what snapshot() or save() returned');
    }
    if (reseed !== undefined) {
      planet.reseedWeather(reseed);
      scene.random = scene.streamOf(reseed, 'reseeded');
    }
    this.started = true;
    this.done = this.bodies.every((body) => body.finished);
  }

  close(): void {
    this.#closed = true;
    this.#spareSaves.length = 0;
  }
}

/** One world on the server's own thread. Its results have a row for each body. */

import { Engine } from '../env/core/engine.ts';
import type { Buffers } from '../env/core/results.ts';
import { renderBytes } from '../env/render/render.ts';
import { planMemory } from '../env/vector/memory.ts';
import { STRIP_WIDTH } from '../sim/blocks/access.ts';
import { InputError } from '../sim/input/errors.ts';
import type { Planet } from '../sim/planet.ts';
import { parseSeed, type Seed } from '../sim/random.ts';
import type { Budget } from './budget.ts';
import { bytesOf, createFrame } from './frame.ts';
import { expectFrames, type Hosted, type Made, madeReply, renderHeader } from './hosted.ts';
import type { EnvRequest, Reply, RequestOf } from './protocol.ts';
import { SavedStates } from './saved-states.ts';

const BLOCK_FIELDS = 6;

const optionalSeed = (seed: Seed | undefined): bigint | undefined => (seed === undefined ? undefined : parseSeed(seed));

function readBox(planet: Planet, { origin, size, packed }: RequestOf<'read'>): Reply {
  const blocks = size[0] * size[1] * size[2];
  const out = packed ? new Uint32Array(blocks) : new Uint8Array(BLOCK_FIELDS * blocks);
  if (out instanceof Uint32Array) planet.readWords(...origin, ...size, out);
  else planet.readFields(...origin, ...size, out);
  return { frames: [new Uint8Array(out.buffer)] };
}

function fillBox(
  planet: Planet,
  { origin: [x0, y0, z0], size: [sizeX, sizeY, sizeZ], block }: RequestOf<'set'>,
): Reply {
  if (y0 < 0 || y0 + sizeY > planet.height) {
    throw new InputError(`y runs from 0 to ${planet.height - 1}, but the box spans ${y0} to ${y0 + sizeY - 1}`);
  }
  // The planet checks the block, so a bad one is refused at the first cell.
  for (let west = x0; west < x0 + sizeX; west += STRIP_WIDTH) {
    const east = Math.min(west + STRIP_WIDTH, x0 + sizeX);
    for (let z = z0; z < z0 + sizeZ; z++) {
      for (let y = y0; y < y0 + sizeY; y++) {
        for (let x = west; x < east; x++) planet.set(x, y, z, block as Parameters<Planet['set']>[3]);
      }
    }
  }
  return {};
}

export class HostedEnv implements Hosted {
  readonly made: Made;
  private readonly engine: Engine;
  private readonly rows: Buffers;
  private readonly frame: Uint8Array;
  private readonly lockstep: boolean;
  private readonly release: () => void;
  private readonly saves: SavedStates;

  constructor({ task, options, lockstep }: RequestOf<'make'>, budget: Budget) {
    const engine = new Engine(task, options);
    try {
      const { bytes, storeBytes } = planMemory(engine, 1, 0, budget.roomFor(1));
      engine.planet.store.limitMemory(storeBytes);
      this.release = budget.reserve(1, bytes);
    } catch (error) {
      engine.close();
      throw error;
    }
    this.engine = engine;
    this.saves = new SavedStates(engine, budget);
    this.rows = createFrame(engine.layout, engine.bodies.length);
    this.frame = bytesOf(this.rows);
    this.lockstep = lockstep;
    this.made = madeReply(engine.bodies.length, engine.layout, engine.observationSpace, engine.describe());
  }

  answer(request: EnvRequest, frames: Uint8Array[]): Reply {
    const { engine } = this;
    if ('envs' in request || 'seeds' in request) throw new InputError('`envs` and `seeds` are for batches only');
    expectFrames(frames, request.type === 'restore' && request.saved === undefined ? 1 : 0, request.type);
    if (request.type !== 'reset' && request.type !== 'restore') engine.checkStarted(request.type);
    switch (request.type) {
      case 'step':
        if (request.actions.length !== this.made.rows) {
          throw new InputError(`expected ${this.made.rows} actions, one for each body, not ${request.actions.length}`);
        }
        engine.step(request.actions);
        return { frames: this.observe() };
      case 'reset':
        engine.reset(optionalSeed(request.seed));
        return { header: { seed: String(engine.seed) }, frames: this.observe() };
      case 'restore':
        engine.restore(
          request.saved === undefined ? frames[0] : this.saves.get(request.saved),
          optionalSeed(request.reseed),
        );
        return { header: { seed: String(engine.seed) }, frames: this.observe() };
      case 'observe':
        return { frames: this.observe() };
      case 'hash':
        return { header: { hashes: [engine.hash()] } };
      case 'snapshot':
        return { frames: [engine.snapshot()] };
      case 'render':
        return { header: renderHeader(request, 1), frames: [renderBytes(engine.episode, request)] };
      case 'save':
        return { header: { saved: this.saves.add() } };
      case 'free':
        this.saves.free(request.saved);
        return {};
      case 'locate':
        return { header: { positions: engine.bodies.map(({ x, y, z }) => [x, y, z]) } };
      case 'totals':
        return { header: { totals: engine.planet.totals() } };
      case 'get':
        return { header: { block: engine.planet.get(...request.position) } };
      case 'read':
        return readBox(engine.planet, request);
      case 'set':
        return fillBox(engine.planet, request);
    }
  }

  close(): void {
    this.saves.free();
    this.engine.close();
    this.release();
  }

  private observe(): Uint8Array[] {
    this.engine.write(this.rows);
    return [this.lockstep ? this.frame : this.frame.slice()];
  }
}

/** Stages situations that play seldom reaches, acts them out, and boils what a user sees down to digests. */
import { readFileSync } from 'node:fs';
import {
  type BlockInput,
  type Body,
  type EnvOptions,
  ITEM,
  makeParallel,
  type Observations,
  type ParallelEnv,
  type Planet,
  type StepResult,
} from '../../index.ts';
import { DIGITS, Digest, OBSERVATIONS, PIXEL_STEPS } from './trajectory.ts';

export const SCENE_PINS = new URL('scenes.json', import.meta.url);
/** The names of the first release. Scenes draw on these lists, which never grow. */
export const NAMES: Record<'actions' | 'actionResults' | 'materials' | 'self', string[]> = JSON.parse(
  readFileSync(new URL('v1/numbering.json', import.meta.url), 'utf8'),
);
const INFO_KEYS = ['action_mask', 'action_result', 'is_success', 'steps'];

/** Blocks east, up and south of where the bodies start. They face north, so [0, 0, -1] is ahead. */
export type Offset = readonly [east: number, up: number, south: number];
export type Items = Partial<Record<keyof typeof ITEM, number>>;
const START = { x: 8, y: 5, z: 8 };

/** A room of mild air over a stone floor, with rested, empty-handed bodies in its middle. */
export class Stage {
  readonly planet: Planet;
  readonly bodies: readonly Body[];
  readonly body: Body;

  constructor(env: ParallelEnv) {
    this.planet = env.planet;
    // No public call hands out a built-in task's bodies, so this line alone reaches inside.
    this.bodies = env.engine.bodies;
    this.body = this.bodies[0];
    this.fill([-2, -4, -2], [2, -1, 2], { material: 'stone', celsius: 20 });
    this.fill([-2, 0, -2], [2, 3, 2], { material: 'air', celsius: 20 });
    for (const body of this.bodies) {
      Object.assign(body, { ...START, facing: 0, thirst: 0, pickaxe: 0, bucket: 0 }).items.fill(0);
    }
  }

  put([east, up, south]: Offset, block: BlockInput | string): this {
    const input = typeof block === 'string' ? { material: block } : block;
    this.planet.set(START.x + east, START.y + up, START.z + south, input);
    return this;
  }

  fill(from: Offset, to: Offset, block: BlockInput | string): this {
    for (let east = from[0]; east <= to[0]; east++) {
      for (let up = from[1]; up <= to[1]; up++) {
        for (let south = from[2]; south <= to[2]; south++) this.put([east, up, south], block);
      }
    }
    return this;
  }

  give(items: Items, body = this.body): this {
    for (const [item, count] of Object.entries(items)) body.items[ITEM[item as keyof Items]] = count;
    return this;
  }

  set(fields: Partial<Body>, body = this.body): this {
    Object.assign(body, fields);
    return this;
  }
}

export interface Take {
  arrange(stage: Stage): unknown;
  /** Names of actions, as in `north noop*3`. With several bodies, a step is `eat+drink`. A take stops when all have ended. */
  script: string;
}

export interface Scene {
  name: string;
  /** A task's name. The scene is pinned for each of its versions. */
  task: string;
  options: EnvOptions;
  takes: Take[];
}

/** Told of each step that a living body takes under the `blocks` observation. */
export type Witness = (
  action: string,
  before: Observations['blocks'],
  after: StepResult<Observations['blocks']>,
) => void;

const stepsOf = (script: string): string[][] =>
  script.split(' ').flatMap((word) => {
    const [step, times = 1] = word.split('*');
    return new Array(Number(times)).fill(step.split('+'));
  });

export function traceOfScene(id: string, { options, takes }: Scene, witness?: Witness): Record<string, string> {
  const trace: Record<string, string> = {};
  // A picture cannot hide every channel.
  for (const observation of OBSERVATIONS.filter((kind) => kind !== 'pixels' || !options.hide)) {
    const env = makeParallel(id, { ...options, observation });
    const { actions } = env.describe();
    const digest = new Digest(INFO_KEYS);
    const hashes = new Digest();
    let stepsLeft = observation === 'pixels' ? PIXEL_STEPS : Number.POSITIVE_INFINITY;
    for (const [seed, { arrange, script }] of takes.entries()) {
      if (stepsLeft <= 0) break;
      env.reset({ seed });
      arrange(new Stage(env));
      // A restore shows the stage as it has been arranged.
      const saved = env.save();
      let before: Partial<StepResult>[] = env.restore(saved);
      saved.free();
      digest.addResults(before as StepResult[]);
      for (const names of stepsOf(script)) {
        if (env.done || stepsLeft-- <= 0) break;
        const after = env.step(names.map((name) => actions.indexOf(name)));
        digest.addResults(after);
        for (const [index, { terminated, observation: seen }] of before.entries()) {
          if (observation === 'blocks' && !terminated) witness?.(names[index], seen as never, after[index] as never);
        }
        before = after;
      }
      if (observation === 'blocks') hashes.add(env.hash().slice(0, DIGITS));
    }
    trace[observation] = digest.end();
    if (observation === 'blocks') trace.ends = hashes.end();
    env.close();
  }
  return trace;
}

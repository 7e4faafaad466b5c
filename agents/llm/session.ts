/** One episode, played through tools. Every tool expands to ordinary steps of the env. */

import type { Info, Observations } from '../../env/core/results.ts';
import { sceneOf } from '../../env/internal.ts';
import { makeParallel, type ParallelEnv } from '../../env/multi-agent.ts';
import { layerMap } from '../../env/observations/text/maps.ts';
import { Reader } from '../../env/observations/text/reader.ts';
import { boxOf, Sighting } from '../../env/observations/text/sighting.ts';
import { tellAction } from '../../env/observations/text/status.ts';
import { tellThings } from '../../env/observations/text/things.ts';
import { tellLand, tellStatus, textView } from '../../env/observations/text.ts';
import type { EnvOptions } from '../../env/options.ts';
import { RESULT } from '../../env/rules/action-results.ts';
import { ACTION } from '../../env/rules/actions.ts';
import type { Body } from '../../env/rules/body.ts';
import { FACINGS } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { UNKNOWN } from '../../env/rules/paths.ts';
import { namesOf } from '../../env/rules/table.ts';
import type { Scene } from '../../env/tasks/task.ts';
import { InputError, invalid } from '../../sim/input/errors.ts';
import type { Seed } from '../../sim/random.ts';
import experts from '../experts.ts';
import type { StepListener } from '../play.ts';
import { type Arguments, type Call, LIMITS, parseCall, quote } from './calls.ts';
import { promptFor } from './prompt.ts';
import { Senses, watchForDanger } from './senses.ts';
import { approach, dangerOfMove, hasArrived, isColumnSeen, isStillSafe, wayTo } from './walking.ts';

/** All that names an episode. */
export interface Problem {
  readonly task: string;
  readonly options: EnvOptions;
  readonly seed: Seed;
}

export interface Reply {
  readonly text: string;
  /** The call was bad, and took no step. */
  readonly isError: boolean;
}

type Blocks = Observations['blocks'];

const MAX_LISTED_THINGS = 40;
const WAY_CHANGED = 'the way has changed';

/** The tools read the window as blocks, whatever they say about it. */
export function envFor({ task, options }: Problem): ParallelEnv<Blocks> {
  if ((options.observation ?? 'text') !== 'text') {
    throw invalid('options', ['observation'], 'the tools always reply in text; leave this out');
  }
  return makeParallel(task, { ...options, observation: 'blocks' });
}

const achievedBy = ({ achievements = {} }: Info): string[] =>
  Object.entries(achievements).flatMap(([name, isEarned]) => (isEarned ? [name] : []));

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The model has the first body, and the task's script has any others. */
export class Session {
  readonly prompt: string;
  readonly env: ParallelEnv<Blocks>;
  /** It is made anew for each trial of a task that has trials. */
  senses: Senses;
  readonly #scene: Scene;
  readonly #body: Body;
  readonly #others: (() => number)[];
  readonly #onStep: StepListener | undefined;
  readonly #danger: () => string | undefined;
  #info: Info;
  /** Unshaped, since the shaped reward gives some tasks' secrets away. */
  #return = 0;
  /** For a task with trials: 1 for each so far that has paid, and otherwise 0. */
  readonly #trials: number[] = [];
  #hasChanged = false;

  constructor(problem: Problem, onStep?: StepListener) {
    const env = envFor(problem);
    const [{ observation, info }] = env.reset({ seed: problem.seed });
    this.env = env;
    this.#scene = sceneOf(env);
    [this.#body] = this.#scene.bodies;
    this.#others = this.#scene.bodies.slice(1).map(({ index }) => experts(env, index));
    this.#onStep = onStep;
    this.#danger = watchForDanger(this.#body);
    this.#info = info;
    this.prompt = promptFor(this.#scene, env.describe().goal);
    this.senses = new Senses(this.#scene, this.#body, env.describe());
    this.senses.take(observation.window.data);
    onStep?.(env, undefined);
  }

  get result() {
    const { finished, success } = this.#body;
    return { done: finished, success, return: this.#return, steps: this.#scene.steps, trials: [...this.#trials] };
  }

  /** With materials hidden, every cell reads as air. */
  get #seesLand(): boolean {
    return !this.#scene.config.hide.includes('material');
  }

  /** A model's first message: the prompt, and the first view. */
  opening(): string {
    return `${this.prompt}\n\n${this.call('look').text}`;
  }

  call(name: unknown, given?: unknown): Reply {
    const { steps } = this.#scene;
    try {
      return { text: this.#answer(parseCall(name, given)).join('\n'), isError: false };
    } catch (error) {
      // An error within a step is the task's fault, and no model can mend it.
      if (!(error instanceof InputError) || this.#scene.steps > steps || !this.env.engine.started) throw error;
      return { text: `Error: ${error.message}. No step was taken.`, isError: true };
    }
  }

  #answer(call: Call): string[] {
    if (call.name === 'look') return this.#look(call.arguments);
    if (this.#body.finished) throw new InputError('the episode is over, so stop calling tools');
    const [earned, before] = [this.#return, achievedBy(this.#info)];
    // What changed as a trial ended is known only to that trial's senses.
    const { senses } = this;
    let outcome: string;
    if (call.name === 'act') outcome = this.#act(call.arguments);
    else outcome = call.name === 'go_to' ? this.#goTo(call.arguments) : this.#wait(call.arguments);
    const lines = [outcome, ...senses.news()];
    const achieved = achievedBy(this.#info).filter((name) => !before.includes(name));
    if (achieved.length > 0) lines.push(`Achieved: ${achieved.join(', ')}.`);
    if (this.#return !== earned) lines.push(`Reward: ${Number((this.#return - earned).toFixed(2))}.`);
    return [...lines, ...this.#view(false)];
  }

  /** Without a reader, it tells everything anew. */
  #sight(reader?: Reader): Sighting {
    return new Sighting(this.#scene, this.#body, textView(this.#scene), this.senses.here, reader);
  }

  #view(isWhole: boolean): string[] {
    const { reader } = this.senses;
    const { finished } = this.#body;
    reader.turnPage(isWhole);
    const sighting = this.#sight(reader);
    const lines = [...tellStatus(sighting), ...(isWhole || !finished ? tellLand(sighting) : [])];
    return finished ? [...lines, `The episode is over: ${this.#ending()}.`] : lines;
  }

  #ending(): string {
    const { success, truncated, health } = this.#body;
    if (success) return 'you won';
    if (truncated) return 'no steps are left';
    return health > 0 ? 'you lost' : 'you died';
  }

  #look({ layer, y }: Arguments<'look'>): string[] {
    if (layer !== 'view' && layer !== 'things' && layer !== 'rules') {
      // Later replies do not repeat the key of the land's map, so it must keep their symbols.
      return layerMap(this.#sight(y === undefined ? new Reader(this.senses.reader.symbols) : undefined), layer, y);
    }
    if (y !== undefined) throw new InputError(`look: y goes with a map, such as the layer material, not with ${layer}`);
    if (layer === 'rules') return [this.prompt];
    if (layer === 'view') return this.#view(true);
    if (!this.#seesLand) throw new InputError('look: materials are hidden in this episode; choose another layer');
    const things = tellThings(this.#sight(), MAX_LISTED_THINGS);
    return things.length > 0 ? things : ['Nothing of note is in sight.'];
  }

  /**
   * Takes one step, and gives the reason for which the call should stop there, if it has one. A move that is meant only
   * to face a block is no failure when that block stops it.
   */
  #step(action: number, mayOnlyTurn = false): string | undefined {
    const { env } = this;
    const body = this.#body;
    const actions = Int32Array.from([action, ...this.#others.map((choose) => choose())]);
    const [{ observation, info }] = env.step(actions);
    this.#onStep?.(env, actions);
    this.#return += body.sparseReward;
    const { trial } = this.#info;
    if (typeof trial === 'number') this.#trials[trial] ||= +(body.sparseReward > 0);
    const isNewTrial = info.trial !== trial && !body.finished;
    this.#info = info;
    if (isNewTrial) this.senses = new Senses(this.#scene, body, env.describe());
    this.#hasChanged = this.senses.take(observation.window.data);
    const danger = this.#danger();
    if (body.finished) return 'the episode ended';
    if (isNewTrial) {
      return `you ${this.#trials.at(-1) ? 'won' : 'lost'} that trial. A new world begins`;
    }
    const isAsMeant = body.result === RESULT.ok || (mayOnlyTurn && body.result === RESULT.blocked);
    return isAsMeant ? danger : tellAction(this.#scene, body);
  }

  #act({ actions: names }: Arguments<'act'>): string {
    const { action: numbers, actions } = this.#scene.rules;
    const unknown = names.find((name) => !Object.hasOwn(numbers, name));
    if (unknown !== undefined) {
      throw new InputError(
        `act: there is no action ${quote(unknown)}; the actions are: ${namesOf(actions).join(', ')}`,
      );
    }
    const taken = (count: number): string =>
      `Took ${count < names.length ? `${count} of ` : ''}${counted(names.length, 'action')}.`;
    for (const [i, name] of names.entries()) {
      const facing = (FACINGS as readonly string[]).indexOf(name);
      const danger = i > 0 && facing >= 0 && this.#seesLand && dangerOfMove(this.senses.map, this.#body, facing);
      if (danger) return `${taken(i)} Stopped: ${name} leads ${danger}. To go anyway, begin a call with it.`;
      const stop = this.#step(numbers[name], facing >= 0 && names[i + 1] === 'dig_ahead');
      if (stop) return `${taken(i + 1)} Stopped: ${stop}.`;
    }
    return taken(names.length);
  }

  #goTo({ x, y, z, aim }: Arguments<'go_to'>): string {
    const { senses } = this;
    const { map } = senses;
    const body = this.#body;
    const to = { ...senses.onPlanet(x, z), y, aim };
    const place = y === undefined ? `x=${x}, z=${z}` : boxOf([[x, y, z]]);
    if (!this.#seesLand) throw new InputError('go_to: materials are hidden in this episode, so move with act');
    if (y !== undefined && (y < 0 || y >= map.height)) {
      throw new InputError(`go_to: y: the world's cells are at y=0 to ${map.height - 1}`);
    }
    if (y !== undefined && aim === 'here' && map.material(to.x, y, to.z) !== UNKNOWN && !isOpen(map, to.x, y, to.z)) {
      throw new InputError(
        `go_to: ${place} is solid; leave out y to stand on top, or give the aim ahead or ahead_below to work on it`,
      );
    }
    const noWay = `you have seen no safe way to ${aim === 'here' ? place : `have ${place} ${aim}`}`;
    const legToward = approach(map, to);
    let steps = 0;
    let way = wayTo(map, body, to);
    let stop: string | undefined;
    while (!stop && !hasArrived(map, to, body)) {
      // Toward a place that is out of sight, each step shows more, so the way is sought anew.
      if (!way && steps > 0) way = wayTo(map, body, to);
      const leg = way ? way.shift() : isColumnSeen(map, to) ? undefined : legToward(body);
      if (!leg) stop = way ? WAY_CHANGED : noWay;
      else if (steps === LIMITS.walk) stop = `one call walks at most ${LIMITS.walk} steps`;
      else if (!isStillSafe(map, body, leg)) stop = WAY_CHANGED;
      else [stop, steps] = [this.#step(leg.actions[0], leg.x === body.x && leg.z === body.z), steps + 1];
    }
    if (stop === noWay && steps === 0) {
      const stance =
        aim === 'here' || y === undefined ? '' : ` You would stand beside it at y=${aim === 'ahead' ? y : y + 1}.`;
      throw new InputError(
        `go_to: ${noWay}.${stance} It never digs or drops over 1 block. Try another cell or aim, or move with act`,
      );
    }
    const told = [`Walked ${counted(steps, 'step')}.`];
    if (stop) told.push(`Stopped: ${stop}.`);
    else if (aim !== 'here') told.push(`${place} is ${aim}.`);
    const now = senses.inReplies(to.x, to.z);
    if (!stop && (now.x !== x || now.z !== z)) told.push(`The world wraps, so that is x=${now.x}, z=${now.z} below.`);
    return told.join(' ');
  }

  #wait({ steps, until_change: untilChange }: Arguments<'wait'>): string {
    const standing = (): string => String(this.#scene.objective?.parts.map(({ isMet }) => isMet));
    const before = standing();
    for (let waited = 1; waited <= steps; waited++) {
      let stop = this.#step(ACTION.noop);
      if (untilChange && (this.#hasChanged || standing() !== before)) stop ??= 'something changed';
      if (stop) return `Waited ${counted(waited, 'step')}. Stopped: ${stop}.`;
    }
    return `Waited ${counted(steps, 'step')}.`;
  }
}

/** A task brings its own land and rules in its own file, which here is the manual's. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  ACTION,
  type Env,
  fillBox,
  InputError,
  ITEM,
  Landscape,
  MATERIAL,
  make,
  Planet,
  type Rules,
  registerTask,
  restingWord,
  standOnDryGround,
  type Task,
} from '../../index.ts';
import { samplesOf } from '../manual/pages.ts';

const act = (env: Env<unknown>, ...names: string[]) =>
  names.map((name) => env.step(env.describe().actions.indexOf(name)))[names.length - 1];
const DIG_THREE = ['dig_ahead_below', 'turn', 'dig_ahead_below', 'turn', 'dig_ahead_below'];

function otherTask() {
  const env = make('Thaw-v1');
  env.reset({ seed: 1 });
  act(env, 'light_fire', 'north');
  return { hash: env.hash(), snapshot: env.snapshot(), description: env.describe() };
}

describe("the manual's task", () => {
  const before = otherTask();
  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'own-rules-'));
    const [code] = samplesOf('docs/custom-rules.md', 'js');
    writeFileSync(join(folder, 'task.ts'), code.replace("'microplanet'", JSON.stringify(resolve('index.ts'))));
    await import(join(folder, 'task.ts'));
    rmSync(folder, { recursive: true });
  });

  test('changes no other task', () => {
    expect(otherTask()).toEqual(before);
  });

  test('has its rows after the standard ones', () => {
    const { actions, self, flat, materials } = make('SaltPan-v0').describe();
    expect(actions).toEqual([...before.description.actions, 'press_cake', 'rest']);
    expect(self).toEqual([...before.description.self, 'salt', 'cake', 'stamina']);
    expect(flat.length).toBe(before.description.flat.length + 3);
    expect(materials.at(-1)).toBe('salt_crust');
  });

  test('is won by its own material, item and recipe, as the mask and `self` show', () => {
    const env = make('SaltPan-v0');
    expect([...env.reset({ seed: 3 }).info.action_mask.slice(-2)]).toEqual([0, 0]);
    expect(env.describe().actionResults[act(env, 'press_cake').info.action_result]).toBe('needs_items');
    const { observation, info } = act(env, ...DIG_THREE) as ReturnType<typeof env.step>;
    expect([...info.action_mask.slice(-2)]).toEqual([1, 1]);
    expect([...observation.self.data.slice(-3)]).toEqual([3, 0, expect.closeTo(0.4)]);
    expect(act(env, 'press_cake')).toMatchObject({ reward: 1, terminated: true });
  });

  test('shows its rows in `flat` and `text`', () => {
    const [flat, text] = (['flat', 'text'] as const).map((observation) => make('SaltPan-v0', { observation }));
    for (const env of [flat, text]) env.reset({ seed: 3 });
    const { data } = act(flat, 'dig_ahead_below').observation as { data: Float32Array };
    expect(['salt', 'stamina'].map((name) => data[flat.describe().flat.indexOf(name)])).toEqual([
      1 / 8,
      expect.closeTo(0.9),
    ]);
    expect(act(text, 'dig_ahead_below', 'rest').observation).toMatch(/Last action: rest \(ok\).*1 salt.*stamina 0.9/s);
  });

  test('obeys its own law, which an episode may change', () => {
    const env = make('SaltPan-v0');
    const lifeUnder = (laws: Record<string, number>) => {
      env.reset({ seed: 0, options: { laws } });
      let result = env.step(ACTION.noop);
      while (!result.terminated && !result.truncated) result = env.step(ACTION.noop);
      return result.info.steps;
    };
    expect([{ tiring: 0.5 }, { tiring: 0.25 }, { tiring: 0 }].map(lifeUnder)).toEqual([5, 7, 60]);
    expect(() => lifeUnder({ tiring: 2 })).toThrow(/laws: tiring: must be a number from 0 to 1/);
    expect(() => make('Thaw-v1', { laws: { tiring: 0 } })).toThrow(/tiring/);
  });

  test('goes on from a snapshot or a save as it would have', () => {
    const env = make('SaltPan-v0', { laws: { tiring: 0.05 } });
    env.reset({ seed: 3 });
    const underOtherLaw = make('SaltPan-v0');
    underOtherLaw.reset({ seed: 3 });
    expect(underOtherLaw.hash()).not.toBe(env.hash());
    act(env, ...DIG_THREE);
    const states = [env.snapshot(), env.save()];
    const wanted = [act(env, 'noop', 'press_cake'), env.hash()];
    for (const state of states) {
      const other = make('SaltPan-v0');
      other.restore(state);
      expect([act(other, 'noop', 'press_cake'), other.hash()]).toEqual(wanted);
    }
  });
});

let made = 0;
function taskWith(rules: Rules, more: Partial<Task> = {}): string {
  const id = `Own${made++}-v0`;
  const setup: Task['setup'] = (scene) => standOnDryGround(scene, scene.bodies[0]);
  registerTask({ id, goal: 'None.', maxSteps: 9, defaults: { planet: 'void' }, rules, setup, ...more });
  return id;
}

test('a row with a standard name takes its place', () => {
  const env = make(
    taskWith({
      recipes: [{ name: 'table', action: 'place_table', cost: { dirt: 1 }, builds: 'crafting_table' }],
      actions: [{ name: 'eat', perform: ({ bodies }) => (bodies[0].items[ITEM.dirt]++ >= 0 ? 'ok' : 'blocked') }],
    }),
  );
  env.reset({ seed: 0 });
  expect(env.actionSpace.n).toBe(27);
  expect([act(env, 'place_table'), act(env, 'eat', 'place_table')].map(({ info }) => info.action_result)).toEqual([
    4, 0,
  ]);
});

const perform = () => 'ok' as const;
test.each<[object, RegExp]>([
  [{ actions: [{ name: 'hop' }] }, /rules.actions\[0\].perform: expected a function/],
  [{ actions: [0, 1].map(() => ({ name: 'hop', perform })) }, /two rows have the same name/],
  [{ items: [{ name: 'health' }] }, /"health" is a field of self/],
  [{ laws: [{ name: 'wind', standard: true }] }, /"wind" is the planet's/],
  [{ laws: [{ name: 'lift', standard: 2, min: 0, max: 1 }] }, /rules.laws\[0\]/],
  [{ recipes: [{ name: 'rope', action: 'twine', cost: { flax: 1 }, gives: { wood: 1 } }] }, /no item "flax"/],
  [{ recipes: [{ name: 'rope', action: 'twine', cost: {} }] }, /exactly one of builds, gives and upgrades/],
  [{ recipes: [{ name: 'rope', action: 'plant', cost: {}, gives: { wood: 1 } }] }, /"plant" already does something/],
  [{ recipes: [{ name: 'table', action: 'join', cost: {}, gives: { wood: 1 } }] }, /its action must be "place_table"/],
  [{ vital: [] }, /vital/],
])('bad rows are refused when the task is registered: %j', (rules, message) => {
  expect(() => taskWith(rules)).toThrow(message);
});

test.each<[string, object, RegExp]>([
  ['no result', { actions: [{ name: 'noop', perform() {} }] }, /the action noop gave undefined/],
  ['no harm', { vitals: [{ name: 'mood', apply() {} }] }, /the vital mood gave undefined/],
  [
    'a body in the sky',
    { actions: [{ name: 'noop', perform: (_: unknown, body: object) => Object.assign(body, { y: 999 }) && 'ok' }] },
    /an action left a body at \d+, 999/,
  ],
])('a step that fails half way, by %s, leaves an env that can only be reset or restored', (_, rules, message) => {
  const env = make(taskWith(rules));
  env.reset({ seed: 0 });
  const [hash, snapshot] = [env.hash(), env.snapshot()];
  for (const mend of [() => env.reset({ seed: 0 }), () => env.restore(snapshot)]) {
    expect(() => env.step(ACTION.noop)).toThrow(message);
    for (const call of [
      () => env.step(1),
      () => env.hash(),
      () => env.snapshot(),
      () => env.save(),
      () => env.observe(),
    ]) {
      expect(call).toThrow(/after a call that failed half way; reset or restore/);
    }
    mend();
    expect(env.hash()).toBe(hash);
  }
});

test.each<[object, RegExp]>([
  [{ columns: {} }, /at least one kind/],
  [{ columns: { a: { top: 63 } } }, /columns.a: it leaves no air/],
  [{ columns: { a: { top: 3, cover: ['cheese'] } } }, /unknown material "cheese"/],
  [{ shape: { height: 32 } }, /a seaLevel and a cloudTop under the height/],
  [{ materials: [{ name: 'stone', colour: 0, kind: 'rock' }] }, /built in/],
  [
    { materials: [{ name: 'tin', colour: 0, kind: 'ore', yields: 'tin' }] },
    /tin yields "tin"; add that to rules.items/,
  ],
  [{ draw: (_: unknown, paint: (...box: unknown[]) => void) => paint('b', 0, 0) }, /unknown kind of column "b"/],
  [{ draw: (_: unknown, paint: (...box: unknown[]) => void) => paint('a', 0.5, 0) }, /whole numbers/],
])('a bad landscape is refused: %j', (options, message) => {
  const terrain = () => new Landscape({ columns: { a: { top: 3 } }, draw() {}, ...options });
  expect(() => make(taskWith({}, { terrain }))).toThrow(message);
});

test('the fast reads and edits agree with `get` and `set`, and refuse what would corrupt a planet', () => {
  const planet = new Planet({ preset: 'void' });
  const fields = { level: 9, amount: 2, temperature: 30 };
  fillBox(planet, -1, 3, 0, 2, 1, 1, restingWord(planet, 0, 3, 0, MATERIAL.water, fields));
  expect(planet.get(planet.width - 1, 3, 0)).toMatchObject({ material: 'water', ...fields });
  const box = new Uint8Array(6);
  planet.readFields(0, 3, 0, 1, 1, 1, box);
  const reads = ['materialAt', 'levelAt', 'impurityAt', 'amountAt', 'pressureAt', 'temperatureAt'] as const;
  expect([reads.map((read) => planet[read](0, 3, 0)), [...box]]).toEqual(
    [0, 1].map(() => [MATERIAL.water, 9, 1, 2, 0, 30]),
  );

  const hash = planet.hash();
  const stone = restingWord(planet, 0, 0, 0, MATERIAL.stone);
  for (const call of [
    () => planet.setWord(0, 0.5, 0, stone),
    () => planet.setWord(0, planet.height, 0, stone),
    ...[200, 600, MATERIAL.water, MATERIAL.dirt, -1, 7.5].map((word) => () => planet.exchange(0, 3, 0, word)),
    () => planet.readFields(0, 0, 0, 2, 1, 1, box),
    () => planet.readWords(0, 0, 0, 0, 1, 1, new Uint32Array(1)),
    () => planet.setClock(-1),
    () => restingWord(planet, 0, 0, 0, MATERIAL.water, { level: 65 }),
    () => restingWord(planet, 0, 0, 0, 'stone' as never),
  ]) {
    expect(call).toThrow(InputError);
  }
  expect(planet.hash()).toBe(hash);
});

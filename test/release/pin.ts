/** `npx tsx test/release/pin.ts` pins whatever task or scene has no pin yet. It never changes a pin. */
import { readFileSync, writeFileSync } from 'node:fs';
import { random } from '../../agents/baselines.ts';
import { optionsFor, startPlayers } from '../../agents/players.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import { type EnvOptions, listTasks, makeParallel } from '../../index.ts';
import { DESCRIPTION_PINS, descriptionOf } from './description.ts';
import { STAGINGS } from './scenes.ts';
import { SCENE_PINS, traceOfScene } from './stage.ts';
import { ACTION_RADIX, type Episode, LIVES, TRAJECTORIES, traceOf } from './trajectory.ts';

const MOST_STEPS = 300;
const EPISODES: [string, EnvOptions][] = [
  ['0', {}],
  ['18446744073709551629', { difficulty: 'easy', reward: 'shaped', split: 'test', lawSplit: 'test', stream: 3 }],
];
const SANDBOX_EPISODES = ['earth', 'nether', 'void'].map((planet): [string, EnvOptions] => ['5', { planet }]);

const isSandbox = (task: string) => task.startsWith('Sandbox-v');

function play(task: string, options: EnvOptions, seed: string, mostSteps: number): string {
  const policy = isSandbox(task) ? random : scriptedPolicy(task);
  const env = makeParallel(task, optionsFor(policy, options));
  env.reset({ seed });
  const choose = startPlayers(env, policy);
  let digits = '';
  while (!env.done && digits.length < mostSteps * env.bodies) {
    const actions = choose(env.observe());
    env.step(actions);
    digits += [...actions].map((action) => action.toString(ACTION_RADIX)).join('');
  }
  return digits;
}

function record(
  task: string,
  options: EnvOptions,
  seed: string,
  mostSteps: number,
  observations?: Episode['observations'],
) {
  const episode = { task, options, seed, actions: play(task, options, seed, mostSteps), observations };
  const info = Object.keys(makeParallel(task, options).reset({ seed })[0].info);
  return { ...episode, info, trace: traceOf(episode, info) };
}

const read = (file: URL) => JSON.parse(readFileSync(file, 'utf8'));

/** Adds the keys that a file lacks, one a line. */
function addPins(file: URL, recorders: [key: string, record: () => unknown][]): void {
  const pins = read(file);
  for (const [key, recorder] of recorders) pins[key] ??= recorder();
  const lines = Object.entries(pins).map(([key, pin]) => `  ${JSON.stringify(key)}: ${JSON.stringify(pin)}`);
  writeFileSync(file, `{\n${lines.join(',\n')}\n}\n`);
}

const pinned: Episode[] = read(TRAJECTORIES);
for (const task of listTasks().filter((id) => !pinned.some((entry) => entry.task === id))) {
  for (const [seed, options] of [...EPISODES, ...(isSandbox(task) ? SANDBOX_EPISODES : [])]) {
    pinned.push(record(task, options, seed, MOST_STEPS));
  }
}
writeFileSync(TRAJECTORIES, `[\n${pinned.map((entry) => `  ${JSON.stringify(entry)}`).join(',\n')}\n]\n`);

addPins(
  DESCRIPTION_PINS,
  listTasks().map((id) => [id, () => descriptionOf(id)]),
);
addPins(
  SCENE_PINS,
  STAGINGS.map(({ key, id, scene }) => [key, () => traceOfScene(id, scene)]),
);
addPins(
  LIVES,
  listTasks()
    .filter((id) => id.startsWith('Survive-v'))
    .map((id) => [id, () => record(id, {}, '0', Number.POSITIVE_INFINITY, ['blocks'])]),
);

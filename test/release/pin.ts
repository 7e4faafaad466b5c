/** `npx tsx test/release/pin.ts` pins trajectories for each task that has none. It never changes one that is pinned. */
import { readFileSync, writeFileSync } from 'node:fs';
import { random } from '../../agents/baselines.ts';
import { optionsFor, startPlayers } from '../../agents/players.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import { Engine } from '../../env/engine.ts';
import { type EnvOptions, listTasks, makeParallel } from '../../index.ts';
import { ACTION_RADIX, TRAJECTORIES, traceOf } from './trajectory.ts';

const MOST_STEPS = 300;
const EPISODES: [string, EnvOptions][] = [
  ['0', {}],
  ['18446744073709551629', { difficulty: 'easy', reward: 'shaped', split: 'test', lawSplit: 'test', stream: 3 }],
];
const SANDBOX = 'Sandbox-v0';
const SANDBOX_EPISODES = ['earth', 'nether', 'void'].map((planet): [string, EnvOptions] => ['5', { planet }]);

function play(task: string, options: EnvOptions, seed: string): string {
  const policy = task === SANDBOX ? random : scriptedPolicy(task);
  const engine = new Engine(task, optionsFor(policy, options));
  engine.reset(BigInt(seed));
  const choose = startPlayers(engine, policy);
  let digits = '';
  while (!engine.done && engine.scene.steps < MOST_STEPS) {
    const actions = choose();
    engine.step(actions);
    digits += [...actions].map((action) => action.toString(ACTION_RADIX)).join('');
  }
  return digits;
}

const pinned: { task: string }[] = JSON.parse(readFileSync(TRAJECTORIES, 'utf8'));
for (const task of listTasks().filter((id) => !pinned.some((entry) => entry.task === id))) {
  for (const [seed, options] of [...EPISODES, ...(task === SANDBOX ? SANDBOX_EPISODES : [])]) {
    const episode = { task, options, seed, actions: play(task, options, seed) };
    const info = Object.keys(makeParallel(task, options).reset({ seed })[0].info);
    pinned.push({ ...episode, ...{ info, trace: traceOf(episode, info) } });
  }
}
writeFileSync(TRAJECTORIES, `[\n${pinned.map((entry) => `  ${JSON.stringify(entry)}`).join(',\n')}\n]\n`);

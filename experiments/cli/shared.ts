/** Flags and output that several commands share. */
import { Presets, SingleBar } from 'cli-progress';
import type { InferredOptionTypes } from 'yargs';
import { readJsonFile } from '../../env/node/json-file.ts';
import { loadMap } from '../../env/node/map-files.ts';
import type { EnvOptions } from '../../env/options.ts';
import { InputError } from '../../sim/errors.ts';

const text = { type: 'string', requiresArg: true } as const;

export const jsonFlag = { json: { type: 'boolean', describe: 'Print the result as one JSON object' } } as const;

export const tasksFlag = { tasks: { ...text, describe: 'A JavaScript module that registers your own tasks' } } as const;

export async function loadOwnTasks(argv: { tasks?: string | readonly string[] }): Promise<void> {
  const { loadTasks } = await import('../../env/vector/task-modules.ts');
  for (const file of [argv.tasks ?? []].flat()) await loadTasks(file);
}

export const videoFlag = { video: { ...text, describe: 'Write a GIF of the episodes to this file' } } as const;

export const envFlags = {
  planet: { ...text, describe: 'The preset', defaultDescription: "the task's" },
  laws: { ...text, describe: 'Laws to change, as flow=false,evaporation=2' },
  observation: { ...text, describe: 'The kind of observation', defaultDescription: "the agent's" },
  window: { ...text, describe: 'The sides of the window, as 9,7,9' },
  hide: { ...text, describe: 'Channels to zero, as pressure,temperature' },
  reward: { ...text, describe: 'sparse or shaped' },
  difficulty: { ...text, describe: 'easy or normal' },
  'world-seed': { ...text, describe: 'Keep this one world in every episode' },
  split: { ...text, describe: 'train or test worlds' },
  'law-split': { ...text, describe: 'Draw laws for each episode from the train or test ranges' },
  stream: { ...text, describe: 'Other episodes for the same seeds' },
  'max-steps': { type: 'number', requiresArg: true, describe: "In place of the task's step limit" },
  map: { ...text, describe: 'For Map-v0: MapNNN.json, or the name of a shipped level' },
  tilesets: { ...text, implies: 'map', describe: 'For Map-v0', defaultDescription: 'Tilesets.json beside the map' },
  legend: { ...text, implies: 'map', describe: 'For Map-v0', defaultDescription: 'MapNNN.legend.json beside the map' },
  set: { ...text, describe: "A task's own options, as bodies=4" },
  options: { ...text, describe: 'A JSON file of env options; flags take precedence' },
} as const;

/** A flag may be repeated, and each may hold several values with commas between. */
export const listOf = (flag: string | string[]): string[] =>
  [flag].flat().flatMap((values) => values.split(',').map((value) => value.trim()));

export function literal(word: string): boolean | number | string {
  if (word === 'true' || word === 'false') return word === 'true';
  return word === '' || Number.isNaN(Number(word)) ? word : Number(word);
}

export function pairsOf(name: string, flag: string | undefined): Record<string, unknown> {
  const pairs = listOf(flag ?? []).map((pair) => {
    const [, key, value] = /^(\w+)\s*=\s*(.*)$/.exec(pair) ?? [];
    if (key === undefined) throw new InputError(`--${name}: expected name=value, not "${pair}"`);
    return [key, literal(value)];
  });
  return Object.fromEntries(pairs);
}

function readOptions(path: string): EnvOptions {
  const options = readJsonFile(path);
  if (typeof options === 'object' && options !== null && !Array.isArray(options)) return options as EnvOptions;
  throw new InputError(`${path}: expected an object of env options, such as {"difficulty": "easy"}`);
}

/** The env options that the flags give, and no others. `make` checks them. */
export function envOptions(argv: Partial<InferredOptionTypes<typeof envFlags>>): EnvOptions {
  const file = argv.options === undefined ? {} : readOptions(argv.options);
  const { planet, observation, reward, difficulty, split, stream } = argv;
  const flags = {
    planet,
    observation,
    reward,
    difficulty,
    split,
    stream,
    laws: argv.laws && { ...file.laws, ...pairsOf('laws', argv.laws) },
    window: argv.window && listOf(argv.window).map(literal),
    hide: argv.hide && listOf(argv.hide),
    worldSeed: argv['world-seed'],
    lawSplit: argv['law-split'],
    maxSteps: argv['max-steps'],
    ...(argv.map === undefined ? {} : loadMap(argv.map, { tilesets: argv.tilesets, legend: argv.legend })),
  };
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return { ...file, ...pairsOf('set', argv.set), ...Object.fromEntries(given) };
}

export function print(argv: { json?: boolean }, result: object, words: string): void {
  console.log(argv.json ? JSON.stringify(result) : words);
}

/** A started bar on standard error: call `increment` or `update`, then `stop`. It shows only on a terminal. */
export function progressBar(total: number, label: string): SingleBar {
  const format = `${label} {bar} {value}/{total}, {eta_formatted} left`;
  const bar = new SingleBar({ format, stream: process.stderr, barsize: 30 }, Presets.shades_classic);
  bar.start(total, 0);
  return bar;
}

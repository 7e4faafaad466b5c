/** Runs cases in turn, round after round, so that a slow spell of the machine does not fall on one alone. */
import { existsSync } from 'node:fs';
import { InputError } from '../../sim/input/errors.ts';
import { CASES } from './cases.ts';
import type { Clock, Figure } from './measure.ts';
import { type CaseProcess, startCase } from './processes.ts';

/** The warm-up is as long as this many rounds, which V8 needs to finish optimising. */
const WARM_UP_ROUNDS = 3;

export interface Schedule {
  readonly rounds: number;
  readonly seconds: number;
  readonly clock: Clock;
}

function hasItsData(name: string): boolean {
  const { data } = CASES[name];
  if (data === undefined || existsSync(data)) return true;
  console.error(`Skipping ${name}, which needs ${data}.`);
  return false;
}

/** The named cases and those that they are compared with, in the order of the table. */
export function chooseCases(names: readonly string[]): string[] {
  const known = Object.keys(CASES);
  const chosen = new Set(names.includes('all') ? known.filter(hasItsData) : names);
  for (const name of chosen) {
    if (!known.includes(name))
      throw new InputError(`there is no case "${name}"; choose all, or from ${known.join(', ')}`);
    for (const other of CASES[name].beside ?? []) chosen.add(other);
  }
  return known.filter((name) => chosen.has(name));
}

export interface Run {
  /** The figures of each round. A case that runs once is in the first. */
  readonly rounds: Figure[][];
  /** By case. One that fails is left out from then on, so that a long run is not lost. */
  readonly failures: Record<string, string>;
}

function derived(name: string, figures: readonly Figure[]): Figure[] {
  const values = Object.fromEntries(figures.map(({ key, value }) => [key, value]));
  return CASES[name].derive?.(values).filter(({ value }) => Number.isFinite(value)) ?? [];
}

export async function runRounds(names: readonly string[], python: string, schedule: Schedule): Promise<Run> {
  const { rounds, failures }: Run = { rounds: [], failures: {} };
  const processes = new Map<string, CaseProcess>();
  const measure = async (name: string, seconds: number): Promise<Figure[]> => {
    if (name in failures) return [];
    const running = processes.get(name) ?? startCase(name, python);
    processes.set(name, running);
    return running.round(seconds, schedule.clock).catch((error: Error) => {
      failures[name] = error.message;
      return [];
    });
  };
  const runsOnce = (name: string): boolean => 'once' in CASES[name];
  for (const name of names.filter((name) => !runsOnce(name))) {
    console.error(`Warming up ${name}...`);
    await measure(name, WARM_UP_ROUNDS * schedule.seconds);
  }
  while (rounds.length < schedule.rounds) {
    console.error(`Round ${rounds.length + 1} of ${schedule.rounds}...`);
    const figures: Figure[] = [];
    for (const name of names) {
      if (runsOnce(name) && rounds.length > 0) continue;
      figures.push(...(await measure(name, schedule.seconds)));
      figures.push(...derived(name, figures));
      if (runsOnce(name)) await processes.get(name)?.close();
    }
    rounds.push(figures);
  }
  await Promise.all([...processes.values()].map((running) => running.close()));
  return { rounds, failures };
}

/** Runs cases in turn, round after round, so that a slow spell of the machine falls on all of them alike. */
import { existsSync } from 'node:fs';
import { InputError } from '../../sim/errors.ts';
import { CASES } from './cases.ts';
import type { Clock, Figure } from './measure.ts';
import { type CaseProcess, startCase } from './processes.ts';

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

/** Returns the figures of each round. A case that runs once is in the first. */
export async function runRounds(names: readonly string[], python: string, schedule: Schedule): Promise<Figure[][]> {
  const processes = new Map<string, CaseProcess>();
  const measure = (name: string): Promise<Figure[]> => {
    const running = processes.get(name) ?? startCase(name, python);
    processes.set(name, running);
    return running.round(schedule.seconds, schedule.clock);
  };
  const runsOnce = (name: string): boolean => 'once' in CASES[name];
  const rounds: Figure[][] = [];
  try {
    for (const name of names.filter((name) => !runsOnce(name))) {
      console.error(`Warming up ${name}...`);
      await measure(name);
    }
    while (rounds.length < schedule.rounds) {
      console.error(`Round ${rounds.length + 1} of ${schedule.rounds}...`);
      const figures: Figure[] = [];
      for (const name of names) {
        if (runsOnce(name) && rounds.length > 0) continue;
        figures.push(...(await measure(name)));
        figures.push(
          ...(CASES[name].derive?.(Object.fromEntries(figures.map(({ key, value }) => [key, value]))) ?? []),
        );
        if (runsOnce(name)) await processes.get(name)?.close();
      }
      rounds.push(figures);
    }
  } finally {
    await Promise.all([...processes.values()].map((running) => running.close()));
  }
  return rounds;
}

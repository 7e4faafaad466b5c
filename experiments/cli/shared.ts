/** Flags and output that several commands share. */
import { Console } from 'node:console';
import { Presets, SingleBar } from 'cli-progress';
import { writeResult } from '../../env/node/write-file.ts';

const text = { type: 'string', requiresArg: true } as const;

export const jsonFlag = { json: { type: 'boolean', describe: 'Print the result as one JSON object' } } as const;

export const tasksFlag = { tasks: { ...text, describe: 'A JavaScript module that registers your own tasks' } } as const;

export async function loadOwnTasks(argv: { tasks?: string | readonly string[] }): Promise<void> {
  const { loadTasks } = await import('../../env/vector/task-modules.ts');
  for (const file of [argv.tasks ?? []].flat()) await loadTasks(file);
}

/** For a command whose standard output is a protocol: what a user's task prints goes to standard error. */
export function keepOutputClean(): void {
  globalThis.console = new Console(process.stderr);
}

export const videoFlag = { video: { ...text, describe: 'Write a GIF of the episodes to this file' } } as const;

export function print(argv: { json?: boolean }, result: object, words: string): void {
  writeResult(argv.json ? JSON.stringify(result) : words);
}

/** A started bar on standard error: call `increment` or `update`, then `stop`. It shows only on a terminal. */
export function progressBar(total: number, label: string): SingleBar {
  const format = `${label} {bar} {value}/{total}, {eta_formatted} left`;
  const bar = new SingleBar({ format, stream: process.stderr, barsize: 30 }, Presets.shades_classic);
  bar.start(total, 0);
  return bar;
}

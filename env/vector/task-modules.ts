import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../sim/input/errors.ts';
import { expandHome } from '../node/json-file.ts';
import { readTaskFiles } from '../node/option-files.ts';
import { aliasPackage } from '../node/package-alias.ts';
import { registerTask } from '../tasks/registry.ts';
import type { Task } from '../tasks/task.ts';

const loading = new Map<string, Promise<void>>();
const loaded: string[] = [];

async function register(path: string): Promise<void> {
  aliasPackage();
  try {
    const module: { default?: Task | Task[] } = await import(pathToFileURL(path).href);
    for (const task of [module.default ?? []].flat()) registerTask(readTaskFiles(task));
  } catch (cause) {
    throw new InputError(`${path}: cannot load tasks: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
  loaded.push(path);
}

/**
 * Imports a module of the user's, which either calls `registerTask` or has a task, or an array of them, as its default export.
 * The worker threads of every later batch load it too.
 */
export function loadTasks(path: string): Promise<void> {
  const absolute = resolve(expandHome(path));
  const pending =
    loading.get(absolute) ??
    register(absolute).catch((error) => {
      loading.delete(absolute);
      throw error;
    });
  loading.set(absolute, pending);
  return pending;
}

export const loadedTaskModules = (): string[] => [...loaded];

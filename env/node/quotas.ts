/**
 * What this process may use of the machine. Node 20 counts every core whatever a container's quota, and it reads the
 * memory limit of its own control group alone, though a scheduler such as Slurm sets it on a group further up.
 */
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';

/** The text of one of Linux's files, or nothing where the system has none. */
const readIfPresent = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/**
 * The folders of this process's control group and of all those above it, in both versions of the interface.
 * A container may show only the upper ones.
 */
function groupFolders(root: string, controller: string): string[] {
  const groups = readIfPresent(join(root, 'proc/self/cgroup')).matchAll(/^\d+:([^:\n]*):(.*)$/gm);
  return [...groups].flatMap(([, controllers, path]) => {
    if (controllers !== '' && !controllers.split(',').includes(controller)) return [];
    const names = path.split('/');
    const mount = join(root, 'sys/fs/cgroup', controllers && controller);
    return names.map((_, depth) => join(mount, ...names.slice(0, depth + 1)));
  });
}

/** "No limit" is written as max, as -1 or not at all, and none of those is a positive number. */
const tightest = (limits: number[]): number => Math.min(...limits.filter((limit) => limit > 0));

/** The cores that a quota allows, which may be a fraction or infinite. `root` is that of the file system. */
export function cpuQuota(root = '/'): number {
  const quotas = groupFolders(root, 'cpu').map((folder) => {
    const texts = ['cpu.max', 'cpu.cfs_quota_us', 'cpu.cfs_period_us'].map((file) => readIfPresent(join(folder, file)));
    const [quota, period] = texts.join(' ').trim().split(/\s+/);
    return Number(quota) / Number(period);
  });
  return tightest(quotas);
}

/** The bytes that this process's container may use, or infinity. */
export function memoryQuota(root = '/'): number {
  const files = ['memory.max', 'memory.high', 'memory.limit_in_bytes'];
  const paths = groupFolders(root, 'memory').flatMap((folder) => files.map((file) => join(folder, file)));
  return tightest(paths.map((path) => Number(readIfPresent(path))));
}

/** The bytes of address space that `ulimit -v` allows, or infinite. Only Linux enforces it. */
export function addressSpaceQuota(): number {
  return Number(/^Max address space\s+(\d+)/m.exec(readIfPresent('/proc/self/limits'))?.[1] ?? Infinity);
}

/** A fraction is rounded down, since a step waits for its slowest thread and so for any that is throttled. */
export const usableCores = (): number => Math.max(1, Math.floor(Math.min(availableParallelism(), cpuQuota())));

export const usableMemory = (): number => Math.min(totalmem(), memoryQuota());

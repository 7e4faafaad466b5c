import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { cpuQuota, memoryQuota } from '../../../env/node/quotas.ts';

/** A file system with this process in `groups`, and these files under the mount of the control groups. */
function system(groups: string, files: Record<string, string>): string {
  const root = mkdtempSync(join(tmpdir(), 'quotas-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries({ ...files, '../../../proc/self/cgroup': groups })) {
    const path = join(root, 'sys/fs/cgroup', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  }
  return root;
}

it.each<[string, string, Record<string, string>, number, number]>([
  ['a system with no control groups', '', {}, Infinity, Infinity],
  ['no limits', '0::/', { 'cpu.max': 'max 100000', 'memory.max': 'max' }, Infinity, Infinity],
  ['a container', '0::/', { 'cpu.max': '250000 100000', 'memory.max': '900', 'memory.high': '800' }, 2.5, 800],
  [
    'a job whose limits are set above its task',
    '0::/slurm/job_7/task_0',
    {
      'slurm/cpu.max': '800000 100000',
      'slurm/job_7/cpu.max': '200000 50000',
      'slurm/job_7/memory.max': '700',
      'slurm/job_7/task_0/cpu.max': 'max 100000',
      'slurm/job_7/task_0/memory.max': 'max',
      'slurm/job_8/memory.max': '1',
    },
    4,
    700,
  ],
  [
    'a container of version 1, which is told a path that it cannot see',
    '5:cpuset:/other\n4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n0::/',
    {
      'cpu/cpu.cfs_quota_us': '50000',
      'cpu/cpu.cfs_period_us': '100000',
      'memory/memory.limit_in_bytes': '600',
      'memory/other/memory.limit_in_bytes': '1',
    },
    0.5,
    600,
  ],
  [
    'version 1 with no quota',
    '3:cpu:/',
    { 'cpu/cpu.cfs_quota_us': '-1', 'cpu/cpu.cfs_period_us': '100000' },
    Infinity,
    Infinity,
  ],
])('reads the quotas of %s', (_, groups, files, cores, bytes) => {
  const root = system(groups, files);
  expect([cpuQuota(root), memoryQuota(root)]).toEqual([cores, bytes]);
});

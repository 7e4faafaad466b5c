import { describe, expect, it } from 'vitest';
import { auditedTasks, auditTask } from '../../../experiments/audit/audit.ts';
import { FULL_AUDIT, faultsOf } from '../../../experiments/audit/checks.ts';

describe.each(auditedTasks())('%s', (task) => {
  it('keeps every bound of the full audit', () => {
    expect(faultsOf(auditTask(task, FULL_AUDIT))).toEqual([]);
  });

  it('can be solved but not blind, starts safely and pays for nothing else when easy', () => {
    const checks = ['scripted', 'splits', 'spawns', 'rewards', 'blind', 'reward-only'] as const;
    expect(faultsOf(auditTask(task, { ...FULL_AUDIT, checks, options: { difficulty: 'easy' } }))).toEqual([]);
  });
});

/** A few seeds of each task, to catch what breaks one outright. The bounds themselves are in audit.slow.ts. */
import { describe, expect, it } from 'vitest';
import { auditedTasks, auditTask } from '../../../experiments/tasks/audit.ts';

const FEW = { seed: 0n, episodes: 4, spawns: 10 };

describe.each(auditedTasks())('%s', (task) => {
  it.each(['normal', 'easy'] as const)('starts safely and is mostly won by its script at %s', (difficulty) => {
    const audit = auditTask(task, { ...FEW, checks: ['scripted', 'spawns'], options: { difficulty } });
    expect(audit.badSpawns).toBe(0);
    expect(audit.scripted).toBeGreaterThanOrEqual(0.75);
  });

  it('is mostly lost by its shortcuts, and pays nothing for dying', () => {
    const audit = auditTask(task, { ...FEW, checks: ['shortcuts', 'rewards'] });
    expect(Math.max(0, ...Object.values(audit.shortcuts ?? {}))).toBeLessThanOrEqual(0.5);
    expect(audit.deathGain).toBeLessThan(1e-9);
  });
});

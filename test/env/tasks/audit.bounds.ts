/** Every bound of the audit, on fewer seeds than audit.slow.ts takes. */
import { expect, test } from 'vitest';
import { auditedTasks, auditTask } from '../../../experiments/audit/audit.ts';
import { CHECKS, FULL_AUDIT, faultsOf } from '../../../experiments/audit/checks.ts';

const SAMPLE = { ...FULL_AUDIT, episodes: 40, spawns: 300, programs: 100 };
/** The one check that has no bound. */
const UNBOUNDED = 'law';

test.each(auditedTasks())('%s keeps every bound of the audit', (task) => {
  const checks = CHECKS.filter((check) => check !== UNBOUNDED);
  const sampled = auditTask(task, { ...SAMPLE, checks });
  // A figure that is missing, or is not a number, would break no bound.
  const { scripted, trainLaws, testLaws, noop, random, replayed, badSpawns, loopGain, deathGain } = sampled;
  const figures = { scripted, trainLaws, testLaws, noop, random, replayed, badSpawns, loopGain, deathGain };
  expect(Object.entries({ ...figures, ...sampled.shortcuts }).filter(([, value]) => !Number.isFinite(value))).toEqual(
    [],
  );
  if (faultsOf(sampled).length === 0) return;

  // So few seeds can cross a bound by luck. A check that does is decided at the size that its bound is stated for.
  const doubtful = checks.filter((check) => faultsOf(auditTask(task, { ...SAMPLE, checks: [check] })).length > 0);
  expect(faultsOf(auditTask(task, { ...FULL_AUDIT, checks: doubtful }))).toEqual([]);
});

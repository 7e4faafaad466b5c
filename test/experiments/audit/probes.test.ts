/** The audit must catch tasks that are broken on purpose. */
import { describe, expect, it } from 'vitest';
import { noop } from '../../../agents/baselines.ts';
import { makeParallel } from '../../../env/multi-agent.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { registerTask } from '../../../env/tasks/registry.ts';
import type { Task } from '../../../env/tasks/task.ts';
import { auditTask } from '../../../experiments/audit/audit.ts';
import { CHECKS, faultsOf } from '../../../experiments/audit/checks.ts';
import { attempt, deathGain, isBadSpawn, loopGain, replayOn } from '../../../experiments/audit/probes.ts';
import { auditTables } from '../../../experiments/audit/table.ts';

function envOf(name: string, rules: Partial<Task<null>>) {
  registerTask({
    id: `${name}-v0`,
    goal: 'None.',
    maxSteps: 100,
    defaults: { planet: 'void' },
    setup({ bodies: [body] }) {
      body.y = 1;
      return null;
    },
    ...rules,
  });
  return makeParallel(`${name}-v0`, { reward: 'shaped' });
}

describe('probes', () => {
  const pacing = [ACTION.north, ACTION.south];

  it('find a loop that pays, and pass one that only moves progress', () => {
    const leaky = envOf('Leaky', { reward: (_scene, _state, body) => +(body.action === ACTION.north) });
    expect(loopGain(leaky, attempt(leaky, noop, 0n), pacing)).toBe(19);
    const sound = envOf('Sound', { progress: (_scene, _state, body) => body.z / 32 });
    expect(loopGain(sound, attempt(sound, noop, 0n), pacing)).toBe(0);
  });

  it('find that dying pays when living costs', () => {
    const costly = envOf('Costly', { reward: () => -1 });
    expect(deathGain(costly, attempt(costly, noop, 0n))).toBe(49);
  });

  it('find a start that is already won, and actions that win every seed', () => {
    const won = envOf('Won', { outcome: () => 'success' });
    expect(isBadSpawn(won, 0n)).toBe(true);
    expect(replayOn(won, 1n, attempt(won, noop, 0n))).toBe(1);
  });
});

describe('an audit', () => {
  const audit = { task: 'Thaw-v1', law: 'heat', scripted: 0.9, random: 0.1, shortcuts: { burrow: 0.25, wade: 0.2 } };

  it('has a fault for each figure that is out of bounds', () => {
    expect(faultsOf(audit)).toEqual([
      'Thaw-v1: the rate of random is 0.1, not under 0.1',
      'Thaw-v1: the rate of "burrow" is 0.25, not under 0.25',
    ]);
    expect(faultsOf({ ...audit, law: undefined })).toEqual([]);
    expect(faultsOf({ ...audit, difficulty: 'easy' })).toEqual([]);
  });

  it('has a fault for a figure that is not a number', () => {
    expect(faultsOf({ task: 'Thaw-v1', scripted: Number.NaN, loopGain: Number.NaN })).toHaveLength(2);
  });

  it('bounds blind programs by difficulty, and climbers where a task is about a cue', () => {
    const cheat = { program: 'repeat north', rate: 0.25 };
    const countFaults = (task: string, difficulty: 'easy' | 'normal', found: object) =>
      faultsOf({ task, difficulty, ...found }).length;
    expect(countFaults('FindWater-v1', 'normal', { blind: cheat })).toBe(1);
    expect(countFaults('FindWater-v1', 'easy', { blind: cheat })).toBe(0);
    expect(countFaults('FindWater-v1', 'easy', { blind: { ...cheat, rate: 0.4 } })).toBe(1);
    expect(countFaults('Artesian-v1', 'easy', { rewardOnly: cheat })).toBe(1);
    expect(countFaults('Commons-v1', 'normal', { rewardOnly: cheat })).toBe(0);
  });

  it('of a task without a script measures what it can', () => {
    envOf('Given', { outcome: () => 'success' });
    const found = auditTask('Given-v0', { checks: CHECKS, seed: 0n, episodes: 2, spawns: 3, programs: 5 });
    expect(found).toEqual({
      task: 'Given-v0',
      noop: 1,
      random: 1,
      badSpawns: 3,
      blind: { program: expect.any(String), rate: 1 },
    });
  });

  it('is printed with only the columns that were measured', () => {
    expect(auditTables([audit]).split('\n')).toEqual([
      '| Task | Scripted | Random |',
      '| --- | --- | --- |',
      '| `Thaw-v1` | 90.0% | 10.0% |',
      '',
      '| Task | Shortcuts |',
      '| --- | --- |',
      '| `Thaw-v1` | burrow 25.0%, wade 20.0% |',
    ]);
  });
});

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { samplePuzzle } from '../../../env/puzzles/generator/splits.ts';
import { mutatePuzzle } from '../../../env/puzzles/mutate.ts';
import { CLI } from '../../user-project.ts';
import { temporaryFolder } from '../support.ts';

function inNewFolder() {
  const cwd = temporaryFolder();
  const run = (words: string) => spawnSync(process.execPath, [CLI, ...words.split(' ')], { cwd, encoding: 'utf8' });
  function json(words: string) {
    const { status, stdout, stderr } = run(`${words} --json`);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { run, json, path: (name: string) => join(cwd, name) };
}

test('a puzzle is sampled, mutated, shown, played and replayed', () => {
  const { run, json, path } = inNewFolder();
  const puzzle = samplePuzzle({ seed: 3, depth: 2, split: 'test' });
  run('puzzle sample --seed 3 --depth 2 --split test --out a.json');
  expect(run('puzzle sample --out a.json').stderr).toContain('a.json: this file exists already');
  expect(JSON.parse(readFileSync(path('a.json'), 'utf8'))).toEqual(puzzle);
  expect(json('puzzle mutate a.json --seed 4 --edits 2')).toEqual(mutatePuzzle(puzzle, { seed: 4, edits: 2 }));

  expect(run('puzzle show a.json --picture a.png --video a.gif').stdout).toContain(puzzle.modules?.join(' > '));
  expect(decode(readFileSync(path('a.png'))).width).toBe(640);
  expect(readFileSync(path('a.gif'), 'latin1')).toMatch(/^GIF89a/);

  const { steps, successRate } = json('run Puzzle --puzzle a.json --agent scripted --record played.json');
  expect([steps, successRate]).toEqual([json('puzzle certify a.json').actions.length, 1]);
  expect(json('replay played.json --video b.gif')).toMatchObject({ verified: true, steps });
}, 120_000);

test("certify takes an author's actions, and fails if they do not win", () => {
  const { run, json } = inNewFolder();
  expect(json('puzzle certify first_plug --actions 0,dig_ahead_below').certified).toBe(true);
  const { status, stderr } = run('puzzle certify first_plug --actions noop');
  expect([status, stderr]).toEqual([1, expect.stringContaining('not certified: its actions do not win')]);
}, 60_000);

test('eval plays a whole list by default, and tasks prints no limit for puzzles', () => {
  const { run, json } = inNewFolder();
  expect(json('eval Puzzle --split pairs --max-steps 1').episodes).toBe(500);
  expect(json('eval Puzzle --split long --depth 3 --max-steps 1').episodes).toBe(250);
  expect(json('eval FindWater --max-steps 1').episodes).toBe(100);
  expect(run('tasks').stdout).toContain('Puzzle-v0 (each episode has its own step limit)');
}, 120_000);

test('a sweep trains on one depth, and is scored on the splits and by depth', () => {
  const { json, path } = inNewFolder();
  const config = { steps: 80, numEnvs: 2, hidden: [4], backend: 'wasm', env: { depth: 1, maxSteps: 3 } };
  const tests = { one: {}, two: { depth: 2 }, pairs: { split: 'pairs' }, long: { split: 'long' } };
  const group = { name: 'a', tasks: ['Puzzle-v0'], config, episodes: 2, tests };
  writeFileSync(path('plan.json'), JSON.stringify({ groups: [group] }));
  json('sweep plan.json --out runs');
  const scores = JSON.parse(readFileSync(path('runs/a/Puzzle-v0/ppo-0/scores.json'), 'utf8'));
  expect(new Set(Object.keys(tests).map((name) => scores.tests[name].hash)).size).toBe(4);
}, 120_000);

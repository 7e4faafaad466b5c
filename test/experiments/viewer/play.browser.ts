/** Playing in the viewer: keys, clicks, taking over and puzzles. */

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { random } from '../../../agents/baselines.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { make } from '../../../env/env.ts';
import { ACTION, ACTION_NAMES } from '../../../env/rules/actions.ts';
import { replay } from '../../../env/state/recording.ts';

import {
  expectEnding,
  home,
  nearTarget,
  open,
  openRecording,
  page,
  played,
  saved,
  shareOf,
  tabTo,
  text,
  value,
  view,
} from './browser.ts';

test('play by keys has the hash that it has in Node, and saves as a recording that replays', async () => {
  const seed = '9007199254740993';
  await open(`${home}?task=Sandbox-v1&seed=${seed}`);
  const env = make('Sandbox-v1');
  env.reset({ seed });
  const keys = { ArrowUp: 'north', ArrowRight: 'east', '3': 'dig_below', t: 'place_table', '.': 'noop' } as const;
  for (const [key, action] of Object.entries(keys)) {
    await page.keyboard.press(key);
    env.step(ACTION[action]);
    await text('hash').toBe(env.hash());
  }
  const recording = await saved(() => page.click('#save'));
  expect(replay(recording)).toEqual({ episodes: 1, steps: 5 });
  expect(recording.episodes[0].hashes[5]).toBe(env.hash().slice(0, 16));
});

test('a recording is taken over at any step, in its own world, and the branch saves and replays', async () => {
  const { recording } = played('Irrigate-v1', { difficulty: 'easy', maxSteps: 12 }, random, 4n);
  await open(home);
  await openRecording('easy.json', JSON.stringify(recording));
  await text('options').toBe('difficulty easy, maxSteps 12');
  await page.fill('#scrubber', '5');
  await text('step').toBe('step 5 of 12');
  await page.keyboard.press('r');
  await text('step').toBe('step 6 of 6');
  await value('agent').toBe('keyboard');
  await text('notice').toContain('Set aside');
  await page.selectOption('#agent', 'scripted');
  await text('outcome').toBe('Out of time');
  const branch = await saved(() => page.click('#save'));
  expect(replay(branch)).toEqual({ episodes: 1, steps: 12 });
  expect(branch.episodes[0].actions.slice(0, 6)).toEqual([...recording.episodes[0].actions.slice(0, 5), [ACTION.turn]]);
  expect(branch.episodes[0].hashes[5]).toBe(recording.episodes[0].hashes[5]);

  await page.selectOption('#shelf', '0');
  await text('hash').toMatch(new RegExp(`^${recording.episodes[0].hashes[12]}`));
  await openRecording('branch.json', JSON.stringify(branch));
  await text('source').toBe('branch.json');
  await page.keyboard.press('Space');
  await text('hash').toMatch(new RegExp(`^${branch.episodes[0].hashes[12]}`));
});

test('the keyboard alone chooses a seed, plays, goes back and saves, and unsaved play is guarded', async () => {
  await open(`${home}?task=Thaw-v1`);
  await text('limit').toMatch(/^\d+ steps/);
  expect([await page.isVisible('#prompt'), await page.textContent('#run-text')]).toEqual([true, 'Let time pass']);
  await tabTo('seed');
  for (const key of ['7', 'Enter', 'ArrowUp', 'k', 'r', ',']) await page.keyboard.press(key);
  await text('step').toBe('step 2 of 3');
  await value('seed').toBe('7');
  const isGuarded = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await isGuarded()).toBe(true);
  await tabTo('overlay');
  for (const key of ['ArrowDown', 'Escape', '.', 'ArrowDown']) await page.keyboard.press(key);
  await value('overlay').toBe('temperature');
  await text('step').toBe('step 4 of 4');
  await tabTo('save');
  const { episodes } = await saved(() => page.keyboard.press('Enter'));
  expect([episodes[0].seed, episodes[0].actions.flat()]).toEqual([
    '7',
    [ACTION.north, ACTION.drink, ACTION.turn, ACTION.south],
  ]);
  await expect.poll(isGuarded).toBe(false);
});

test('every key is in view and legible, at 1100 x 700', async () => {
  await page.setViewportSize({ width: 1100, height: 700 });
  await open(`${home}?task=Puzzle-v0&world=first_plug`);
  const keys = await page.locator('#keys button, #keys button kbd').evaluateAll((all) =>
    all.map((key) => {
      const { color, backgroundColor, opacity } = getComputedStyle(key);
      const { bottom, right } = key.getBoundingClientRect();
      return { colours: [color, backgroundColor], isShown: opacity === '1' && bottom <= 700 && right <= 1100 };
    }),
  );
  // As WCAG defines it, less the straight part of the curve near black.
  const luminance = (colour: string): number =>
    (colour.match(/\d+/g) ?? []).reduce(
      (sum, byte, i) => sum + [0.2126, 0.7152, 0.0722][i] * ((+byte / 255 + 0.055) / 1.055) ** 2.4,
      0.05,
    );
  expect(keys.filter(({ isShown }) => isShown)).toHaveLength(2 * ACTION_NAMES.length);
  for (const { colours } of keys) {
    expect(Math.max(...colours.map(luminance)) / Math.min(...colours.map(luminance))).toBeGreaterThan(4.5);
  }
});

test('a puzzle shows its regions and progress and plays its certificate, whether drawn or from a file', async () => {
  const isWanted = (red: number, green: number, blue: number) => green > 200 && red < 100 && blue < 150;
  const isForbidden = (red: number, green: number, blue: number) => red > 220 && green < 80 && blue > 110;
  const file = 'env/puzzles/named/first_plug.json';
  await open(await view('--puzzle', file));
  await text('goal-parts').toMatch(/at least 24 levels of water in "basin"0$/);
  expect([(await shareOf(isWanted)) > 0, await shareOf(isForbidden)]).toEqual([true, 0]);
  await page.click('#certify');
  await text('outcome').toBe('Success');
  await text('notice').toMatch(/^Certified.*flow/);
  await text('goal-parts').toMatch(/, met$/);

  await page.selectOption('#world', 'long-depth-3');
  await expectEnding(played('Puzzle-v0', { split: 'long', depth: 3 }, scriptedPolicy('Puzzle-v0'), 0n));

  const puzzle = JSON.parse(readFileSync(file, 'utf8'));
  const openPuzzle = (changes: object) =>
    page.setInputFiles('#open-puzzle', {
      name: 'mine.json',
      mimeType: 'application/json',
      buffer: Buffer.from(`\uFEFF${JSON.stringify({ ...puzzle, ...changes })}`),
    });
  await openPuzzle({ rows: ['##', '#'] });
  await text('problem').toMatch(/^mine.json: rows/);
  await openPuzzle({
    regions: { ...puzzle.regions, pit: { from: [1, 9, 2], to: [1, 9, 2] } },
    goal: { all: [puzzle.goal, { never: { region: 'pit', measure: 'bodies', atLeast: 1 } }] },
    actions: undefined,
  });
  await value('world').toBe('mine.json');
  expect(await shareOf(isForbidden)).toBeGreaterThan(0);
  await page.keyboard.press('ArrowLeft');
  await text('outcome').toBe('Failure: your body in "pit"');
  await page.click('#certify');
  await text('problem').toContain('no solution to try');
});

test('pointing reads a block, and a click pours on it', async () => {
  await open(`${home}?world=void`);
  await page.hover('#stage', await nearTarget());
  await text('reading').toMatch(/Typebedrock.*Impurity.*Amount.*Pressure.*Temperature20 °C/);
  await page.selectOption('#tool', 'lava');
  await page.click('#stage', await nearTarget());
  await text('reading').toMatch(/Typelava, level/);
  await text('step').toMatch(/^step ([3-9]|\d\d+) /);
  await page.keyboard.press('Space');
  await text('run-text').toBe('Let time pass');
  const steps = Number(await page.inputValue('#scrubber'));
  await page.keyboard.press(',');
  await text('step').toBe(`step ${steps - 1} of ${steps}`);
  await text('reading').toMatch(/Typelava, level/);
});

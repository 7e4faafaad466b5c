/** The built command and its page, in Chromium. Any error on the console fails the test that caused it. */

import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { random } from '../../../agents/baselines.ts';
import { loadPolicy } from '../../../agents/load.ts';
import { playEpisode } from '../../../agents/play.ts';
import { optionsFor } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { findScript, scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { make } from '../../../env/env.ts';
import { makeParallel } from '../../../env/multi-agent.ts';
import type { EnvOptions } from '../../../env/options.ts';
import { ACTION, ACTION_NAMES } from '../../../env/rules/actions.ts';
import { parseRecording, Recorder, type Recording, replay } from '../../../env/state/recording.ts';
import { launchChromium, settled } from '../../../experiments/viewer/chromium.ts';
import { NEWEST_TASKS } from '../../newest-tasks.ts';

const MAIN = 'dist/experiments/cli/main.js';
const folder = mkdtempSync(join(tmpdir(), 'viewer-'));
const servers: ChildProcessWithoutNullStreams[] = [];
let browser: Browser;
let home: string;
let page: Page;
let errors: string[];

const microplanet = (words: string) => execFileSync(process.execPath, [MAIN, ...words.split(' ')], { stdio: 'pipe' });

async function view(...flags: string[]): Promise<string> {
  const server = spawn(process.execPath, [MAIN, 'view', '--json', ...flags]);
  servers.push(server);
  return JSON.parse((await once(server.stdout, 'data'))[0]).url;
}

beforeAll(async () => {
  [browser, home] = await Promise.all([launchChromium(), view()]);
});
afterAll(async () => {
  for (const server of servers) server.kill();
  await browser?.close();
  rmSync(folder, { recursive: true });
});
beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 720, height: 560 } });
  page.setDefaultTimeout(120_000);
  errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', ({ message }) => errors.push(message));
});
afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

const text = (id: string) => expect.poll(() => page.textContent(`#${id}`));

async function open(url: string): Promise<void> {
  await page.goto(url);
  await settled(page);
}

const openRecording = (name: string, contents: string) =>
  page.setInputFiles('#open-recording', { name, mimeType: 'application/json', buffer: Buffer.from(contents) });

async function saved(save: () => Promise<void>): Promise<Recording> {
  const [download] = await Promise.all([page.waitForEvent('download'), save()]);
  return parseRecording(readFileSync(await download.path()), download.suggestedFilename());
}

const value = (id: string) => expect.poll(() => page.inputValue(`#${id}`));

async function tabTo(id: string): Promise<void> {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate((wanted) => document.activeElement?.id === wanted, id)) return;
  }
  throw new Error(`Tab does not reach #${id}`);
}

/** Played here in Node. */
function played(task: string, options: EnvOptions, policy: Policy, ...seeds: bigint[]) {
  const env = makeParallel(task, optionsFor(policy, options));
  const { recording, onStep } = new Recorder();
  for (const seed of seeds) playEpisode(env, policy, seed, onStep);
  return { recording, hash: env.hash(), steps: env.observe()[0].info.steps };
}

async function expectEnding({ hash, steps }: { hash: string; steps: number }): Promise<void> {
  await page.selectOption('#speed', '1000');
  await text('step').toBe(`step ${steps} of ${steps}`);
  await text('hash').toBe(hash);
}

/** The share of the stage's pixels that pass a test. */
async function shareOf(passes: (red: number, green: number, blue: number) => boolean): Promise<number> {
  await settled(page);
  const { data, channels } = decode(await page.locator('#stage').screenshot());
  let count = 0;
  for (let i = 0; i < data.length; i += channels) count += Number(passes(data[i], data[i + 1], data[i + 2]));
  return (count * channels) / data.length;
}
const isGrass = (red: number, green: number, blue: number) => green > 1.3 * red && green > 1.5 * blue;

async function nearTarget() {
  const [width, height] = await page.locator('#stage').evaluate((stage) => [stage.clientWidth, stage.clientHeight]);
  return { position: { x: 0.6 * width, y: 0.72 * height } };
}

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

test('each scripted agent ends with the hash that it has in Node', async () => {
  await open(home);
  // An episode of Survive-v1 is long. The test of recordings has one that is cut short.
  for (const task of NEWEST_TASKS.filter((id) => findScript(id) && id !== 'Survive-v1')) {
    await page.selectOption('#task', task);
    await page.selectOption('#agent', 'scripted');
    await expectEnding(played(task, {}, scriptedPolicy(task), 0n));
    expect(new URL(page.url()).searchParams.get('task')).toBe(task);
  }
});

test('a recording from Node is checked step by step, and scrubs both ways', async () => {
  const { recording } = played('Survive-v1', { maxSteps: 150 }, random, 4n, 5n);
  await open(home);
  await openRecording('two.json', `\uFEFF${JSON.stringify(recording, null, 1).replaceAll('\n', '\r\n')}`);
  await text('step').toBe('step 0 of 150');
  await page.fill('#distance', '32');
  await page.fill('#episode', '2');
  await page.press('#episode', 'Enter');
  await expect.poll(() => page.inputValue('#seed')).toBe('5');
  for (const step of [150, 7, 100]) {
    await page.fill('#scrubber', String(step));
    await text('hash').toMatch(new RegExp(`^${recording.episodes[1].hashes[step]}`));
  }
  await page.keyboard.press(',');
  await text('step').toBe('step 99 of 150');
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

test('the last of 200,000 episodes can be chosen', async () => {
  const { recording } = played('Sandbox-v1', { maxSteps: 1 }, random, 4n, 5n);
  const episodes = new Array(200_000).fill(recording.episodes[0]).fill(recording.episodes[1], -1);
  await open(home);
  await openRecording('many.json', JSON.stringify({ ...recording, episodes }));
  await page.fill('#episode', '');
  await page.locator('#episode').pressSequentially('200000');
  await page.press('#episode', 'Enter');
  await expect.poll(() => page.inputValue('#seed')).toBe('5');
});

test('a damaged recording gets a message, in which its name stays text', async () => {
  const { recording } = played('FindWater-v1', { maxSteps: 9 }, random, 0n);
  const whole = JSON.stringify(recording);
  await open(home);
  const name = '<img src=x onerror=alert(1)>.json';
  await openRecording(name, whole.slice(0, -20));
  await text('problem').toContain(`${name}: line 1`);
  await openRecording('task.json', whole.replace('FindWater-v1', '<b>Lost</b>'));
  await text('problem').toContain('unknown task "<b>Lost</b>"');
  await openRecording(name, whole.replace(recording.episodes[0].hashes[6], '0'.repeat(16)));
  await text('source').toBe(name);
  await page.keyboard.press('Space');
  await text('problem').toContain(`${name} first differs at step 6`);
  await text('step').toBe('step 5 of 5');
  expect([await page.isVisible('#problem'), await page.locator('img, b').count()]).toEqual([true, 0]);
});

test('a URL that names no task gets a message, and the page still works', async () => {
  await page.goto(`${home}?task=Nothing-v0`);
  await text('problem').toContain('unknown task "Nothing-v0"');
  await text('goal').toBe('');
  await page.selectOption('#task', 'Thaw-v1');
  await text('step').toBe('step 0 of 0');
  expect(await page.isVisible('#problem')).toBe(false);
  await page.fill('#seed', '');
  await page.press('#seed', 'Enter');
  await text('problem').toBe('The seed must be a whole number, 0 or more.');
  await value('seed').toBe('0');
});

test('overlays and cuts change the picture, and not the hash', async () => {
  await open(home);
  const hash = await page.textContent('#hash');
  // The first view stands back and leaves room for the sky, so grass fills about a sixth of it.
  expect(await shareOf(isGrass)).toBeGreaterThan(0.15);
  for (const title of ['temperature', 'pressure', 'humidity']) {
    await page.keyboard.press('o');
    await text('legend-title').toContain(title);
    await expect.poll(() => shareOf(isGrass)).toBeLessThan(0.02);
  }
  await page.keyboard.press('o');
  const whole = await settled(page);
  await page.selectOption('#cut', 'south');
  expect((await settled(page)).blocks).toBeLessThan(0.6 * whole.blocks);
  await page.selectOption('#cut', 'window');
  expect((await settled(page)).blocks).toBeLessThan(9 * 7 * 9);
  await page.selectOption('#cut', 'top');
  await page.fill('#cut-height', '4');
  expect((await settled(page)).blocks).toBe(32 * 32 * 5);
  await text('hash').toBe(hash);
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

test('flying over earth brings tiles in and purges those behind', async () => {
  await page.goto(`${home}?world=earth`);
  await page.fill('#distance', '32');
  await settled(page);
  const pointedZ = async () => Number(/Block\d+, \d+, (\d+)/.exec((await page.textContent('#reading')) ?? '')?.[1]);
  await page.hover('#stage', await nearTarget());
  await text('reading').toContain('Block');
  const start = await pointedZ();
  await page.keyboard.down('w');
  // The mouse stands still, and the reading follows the land that passes under it.
  await expect.poll(async () => start - (await pointedZ())).toBeGreaterThan(150);
  await page.keyboard.up('w');
  const { tiles, blocks } = await settled(page);
  expect(blocks).toBeGreaterThan(100_000);
  expect(tiles).toBeLessThanOrEqual(9);
});

test('a map plays, whether it comes from the command line or is opened on the page', async () => {
  const map = 'sim/rpg-maker/shipped/Map002.json';
  const ending = played('Map-v1', { map: 'sluice' }, scriptedPolicy('Map-v1'), 0n);
  await page.goto(await view('--map', map, '--agent', 'scripted'));
  await expectEnding(ending);

  await open(home);
  await page.setInputFiles('#open-map', 'sim/rpg-maker/shipped/MapInfos.json');
  await text('problem').toContain('MapInfos.json');
  await page.setInputFiles('#open-map', map);
  await expect.poll(() => page.inputValue('#task')).toBe('Map-v1');
  await text('warnings').toBe('');
  // Its note says that it needs no tileset.
  const buffer = Buffer.from(JSON.stringify({ ...JSON.parse(readFileSync(map, 'utf8')), note: '' }));
  await page.setInputFiles('#open-map', { name: 'Map009.json', mimeType: 'application/json', buffer });
  await text('warnings').toContain('no Tilesets.json');
  await page.selectOption('#world', 'courtyard');
  await text('options').toBe("the task's own");
  await page.selectOption('#world', 'Map002.json');
  await page.selectOption('#agent', 'scripted');
  await expectEnding(ending);
  await page.reload();
  await text('notice').toMatch(/courtyard.*"Map002.json".*open it again/);
});

test.each([
  ['flat', 'none'],
  ['blocks', 'gru'],
])('an agent trained on %s, with the memory %s, plays as it does in Node', async (observation, memory) => {
  const run = join(folder, `run-${observation}`);
  microplanet(`train FindWater-v1 --observation ${observation} --memory ${memory} --steps 8000 --out ${run}`);
  await page.goto(await view('--agent', run, '--seed', '3'));
  await expectEnding(played('FindWater-v1', {}, await loadPolicy(run), 3n));
});

test('the files from --out work under any path of a plain host', async () => {
  const { recording } = played('Commons-v1', { maxSteps: 12 }, random, 0n);
  writeFileSync(join(folder, 'play.json'), JSON.stringify(recording));
  microplanet(`view --recording ${join(folder, 'play.json')} --out ${join(folder, 'hosted/viewer')}`);
  const host = spawn('python3', ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '--directory', folder, '0']);
  servers.push(host);
  const [url] = /http:\S+\//.exec((await once(host.stdout, 'data'))[0]) ?? [];
  await open(`${url}hosted/viewer/`);
  await page.fill('#scrubber', '12');
  await text('hash').toMatch(new RegExp(`^${recording.episodes[0].hashes[12]}`));
});

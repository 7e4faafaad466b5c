/** The built command and its page: what it opens, and how it shows it. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { random } from '../../../agents/baselines.ts';
import { loadPolicy } from '../../../agents/load.ts';
import { findScript, scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { settled } from '../../../experiments/viewer/chromium.ts';
import { NEWEST_TASKS } from '../../newest-tasks.ts';

import {
  expectEnding,
  folder,
  home,
  isGrass,
  microplanet,
  nearTarget,
  open,
  openRecording,
  page,
  played,
  servers,
  shareOf,
  text,
  value,
  view,
} from './browser.ts';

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
  // Which tiles are drawn depends on how far the camera has come on its way down to the cut.
  expect((await settled(page)).blocksHeld).toBe(32 * 32 * 5);
  await text('hash').toBe(hash);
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

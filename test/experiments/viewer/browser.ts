/** Gives each test of the importing file a page in Chromium. Any error on the console fails the test that caused it. */

import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { playEpisode } from '../../../agents/play.ts';
import { optionsFor } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { makeParallel } from '../../../env/multi-agent.ts';
import type { EnvOptions } from '../../../env/options.ts';
import { parseRecording, Recorder, type Recording } from '../../../env/state/recording.ts';
import { launchChromium, settled } from '../../../experiments/viewer/chromium.ts';

const MAIN = 'dist/experiments/cli/main.js';
export const folder = mkdtempSync(join(tmpdir(), 'viewer-'));
export const servers: ChildProcessWithoutNullStreams[] = [];
let browser: Browser;
export let home: string;
export let page: Page;
let errors: string[];

export const microplanet = (words: string) =>
  execFileSync(process.execPath, [MAIN, ...words.split(' ')], { stdio: 'pipe' });

export async function view(...flags: string[]): Promise<string> {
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

export const text = (id: string) => expect.poll(() => page.textContent(`#${id}`));

export async function open(url: string): Promise<void> {
  await page.goto(url);
  await settled(page);
}

export const openRecording = (name: string, contents: string) =>
  page.setInputFiles('#open-recording', { name, mimeType: 'application/json', buffer: Buffer.from(contents) });

export async function saved(save: () => Promise<void>): Promise<Recording> {
  const [download] = await Promise.all([page.waitForEvent('download'), save()]);
  return parseRecording(readFileSync(await download.path()), download.suggestedFilename());
}

export const value = (id: string) => expect.poll(() => page.inputValue(`#${id}`));

export async function tabTo(id: string): Promise<void> {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate((wanted) => document.activeElement?.id === wanted, id)) return;
  }
  throw new Error(`Tab does not reach #${id}`);
}

/** Played here in Node. */
export function played(task: string, options: EnvOptions, policy: Policy, ...seeds: bigint[]) {
  const env = makeParallel(task, optionsFor(policy, options));
  const { recording, onStep } = new Recorder();
  for (const seed of seeds) playEpisode(env, policy, seed, onStep);
  return { recording, hash: env.hash(), steps: env.observe()[0].info.steps };
}

export async function expectEnding({ hash, steps }: { hash: string; steps: number }): Promise<void> {
  await page.selectOption('#speed', '1000');
  await text('step').toBe(`step ${steps} of ${steps}`);
  await text('hash').toBe(hash);
}

/** The share of the stage's pixels that pass a test. */
export async function shareOf(passes: (red: number, green: number, blue: number) => boolean): Promise<number> {
  await settled(page);
  const { data, channels } = decode(await page.locator('#stage').screenshot());
  let count = 0;
  for (let i = 0; i < data.length; i += channels) count += Number(passes(data[i], data[i + 1], data[i + 2]));
  return (count * channels) / data.length;
}
export const isGrass = (red: number, green: number, blue: number) => green > 1.3 * red && green > 1.5 * blue;

export async function nearTarget() {
  const [width, height] = await page.locator('#stage').evaluate((stage) => [stage.clientWidth, stage.clientHeight]);
  return { position: { x: 0.6 * width, y: 0.72 * height } };
}

/** Drives the viewer in a headless Chromium, for the benchmark and the tests. It needs the development packages. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { InputError } from '../../sim/input/errors.ts';
import type { Load } from './page/stage.ts';

export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new InputError('found no chromium on the PATH; install it, or set CHROMIUM to its path');
  // Without a GPU, WebGL is drawn in software.
  return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
}

/** Waits until all the land in view has been drawn, and gives the figures of that frame. */
export async function settled(page: Page): Promise<Load> {
  await page.locator('#stage[aria-busy=false]').waitFor();
  return JSON.parse((await page.locator('#load').getAttribute('data-load')) as string);
}

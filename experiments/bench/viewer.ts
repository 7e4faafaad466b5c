/** What a frame of the viewer costs in flight over `earth`, with over 5 million blocks in view. */
import type { Page } from 'playwright-core';
import { launchChromium, settled } from '../viewer/chromium.ts';
import type { Load } from '../viewer/page/stage.ts';
import { serveSite } from '../viewer/server.ts';
import { siteOf } from '../viewer/site.ts';
import type { Benchmark, Clock, Figure } from './measure.ts';

/** The view is widened until it holds this many, which leaves 5 million when the land falls away ahead. */
const BLOCKS_AT_TAKE_OFF = 7e6;
const FRAMES = 40;
const PATIENCE_MILLISECONDS = 600_000;

/** Runs in the page. The flight is short, or on a slow machine it would outrun the land and draw nothing. */
const flyFrames = (count: number): Promise<Load[]> =>
  new Promise((resolve) => {
    const output = document.getElementById('load') as HTMLElement;
    const loads: Load[] = [];
    const landing = performance.now() + 500;
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'w', bubbles: true }));
    new MutationObserver((_, observer) => {
      if (performance.now() > landing) window.dispatchEvent(new KeyboardEvent('keyup', { key: 'w' }));
      // The page draws only on a change, and the episode may end, so a control asks for the next frame.
      document.getElementById('outline')?.dispatchEvent(new Event('input'));
      if (loads.push(JSON.parse(output.dataset.load as string)) < count) return;
      observer.disconnect();
      resolve(loads);
    }).observe(output, { attributes: true });
  });

async function fly(page: Page, clock: Clock): Promise<Figure[]> {
  while ((await settled(page)).blocks < BLOCKS_AT_TAKE_OFF) {
    await page.fill('#distance', String(Number(await page.inputValue('#distance')) + 32));
  }
  const devtools = await page.context().newCDPSession(page);
  await page.keyboard.press('Space');
  // Chromium's own count, from now on, of all script on the page's thread: drawing, new tiles and the panel.
  await devtools.send('Performance.enable', { timeDomain: clock === 'cpu' ? 'threadTicks' : 'timeTicks' });
  const loads = await page.evaluate(flyFrames, FRAMES);
  const { metrics } = await devtools.send('Performance.getMetrics');
  const seconds = metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? Number.NaN;
  const each = (figure: keyof Load): number[] => loads.map((load) => load[figure]);
  // biome-ignore format: one figure a row
  return [
    { key: 'viewer-blocks', label: 'Viewer: blocks in view that are not air, fewest in a frame', value: Math.min(...each('blocks')) / 1e6, unit: 'million', atLeast: 5 },
    { key: 'viewer-triangles', label: 'Viewer: triangles, most in a frame', value: Math.max(...each('triangles')), unit: 'triangles', atMost: 500_000 },
    { key: 'viewer-calls', label: 'Viewer: draw calls, most in a frame', value: Math.max(...each('calls')), unit: 'calls', atMost: 300 },
    { key: 'viewer-script', label: 'Viewer: script in a frame', value: (1000 * seconds) / FRAMES, unit: 'ms', atMost: 8 },
  ];
}

export const viewer: Benchmark = () => {
  // Each round flies over another world, since a forest has more faces than a desert.
  let seed = 0;
  return async ({ clock }) => {
    const site = siteOf({ task: 'Sandbox-v1', seed: String(seed++), agent: 'keyboard', options: { planet: 'earth' } });
    const browser = await launchChromium();
    const server = await serveSite(site);
    try {
      const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      await page.goto(server.url);
      return await fly(page, clock);
    } finally {
      await browser.close();
      server.close();
    }
  };
};

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { decode, decodeFrames } from 'modern-gif';
import { expect, test } from 'vitest';
import { noop } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { render } from '../../../env/render/render.ts';
import { SCENES } from '../../../experiments/figures/scenes/index.ts';
import { FILMS } from '../../../experiments/figures/tasks.ts';
import { Video } from '../../../experiments/figures/video.ts';

test('a long episode is thinned, and the film ends on its last picture', async () => {
  const options = { width: 160, height: 64 };
  const video = new Video(options, 8);
  let last: Uint8Array = new Uint8Array();
  playEpisodes('FindWater-v1', { maxSteps: 43 }, noop, {
    seed: 3,
    episodes: 1,
    onStep: video.onStep,
    onEpisode(_, { engine: { episode: scene } }) {
      last = render(scene, options).data;
    },
  });
  const { buffer } = (await video.gif()) as Uint8Array<ArrayBuffer>;
  expect(decode(buffer)).toMatchObject({ width: 160, height: 64, looped: true });
  const frames = decodeFrames(buffer);
  // Steps 0, 8, 16, 24, 32, 40 and 43.
  expect(frames.length).toBe(7);
  const errors = frames.map(({ data }) =>
    last.reduce((sum, value, at) => sum + Math.abs(value - data[at + Math.floor(at / 3)]) / last.length, 0),
  );
  expect(errors[6]).toBeLessThan(3);
  expect(errors[6]).toBeLessThan(Math.min(...errors.slice(0, 6)));
});

test('every task page and every scene has its picture', () => {
  const pages = ['map', ...readdirSync('docs/tasks').map((file) => file.replace('.md', ''))];
  const pathOf = (page: string) => (page === 'map' ? 'docs/maps.md' : `docs/tasks/${page}.md`);
  expect(Object.keys(FILMS).sort()).toEqual(pages.filter((page) => page !== 'sandbox').sort());
  const shown = [
    ...Object.keys(FILMS).map((page) => [pathOf(page), `images/task-${page}.gif`]),
    ...SCENES.map(({ name }) => ['docs/scenes.md', `images/scene-${name}.png`]),
  ];
  const isShown = ([page, image]: string[]) =>
    readFileSync(page, 'utf8').includes(image) && existsSync(`docs/${image}`);
  expect(shown.filter((entry) => !isShown(entry))).toEqual([]);
});

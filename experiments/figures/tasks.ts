/** The film on each task's page. */

import { playEpisodes, type StepListener } from '../../agents/play.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import { sceneOf } from '../../env/internal.ts';
import type { RenderOptions } from '../../env/render/render.ts';
import { offset } from '../../env/rules/torus.ts';
import { Video } from './video.ts';

export interface Film extends Pick<RenderOptions, 'view' | 'span' | 'centre'> {
  readonly task: string;
  readonly seed: number;
  /** It stands in the middle of what happens, unless it follows the body or waits where that ends up. */
  readonly camera?: 'follows' | 'waits';
  readonly maxSteps?: number;
}

const SIZE = { width: 400, height: 380 };
const MAX_FRAMES = 80;

/** The film on each task's page, by the page's name. */
export const FILMS: Record<string, Film> = {
  'find-water': { task: 'FindWater-v1', seed: 2, span: 16 },
  prospect: { task: 'Prospect-v1', seed: 0, span: 22, camera: 'follows' },
  irrigate: { task: 'Irrigate-v1', seed: 0, view: 'above', span: 22 },
  'hold-the-flood': { task: 'HoldTheFlood-v1', seed: 0, view: 'above', span: 28 },
  artesian: { task: 'Artesian-v1', seed: 5, span: 32, camera: 'waits' },
  'catch-rain': { task: 'CatchRain-v1', seed: 1, span: 22 },
  thaw: { task: 'Thaw-v1', seed: 0, view: 'above', span: 18 },
  'cold-night': { task: 'ColdNight-v1', seed: 3, span: 20 },
  'cross-lava': { task: 'CrossLava-v1', seed: 0, view: 'above', span: 32, camera: 'waits' },
  commons: { task: 'Commons-v1', seed: 0, view: 'above', span: 18, camera: 'waits' },
  survive: { task: 'Survive-v1', seed: 0, span: 24, camera: 'follows', maxSteps: 300 },
  map: { task: 'Map-v1', seed: 0, view: 'above', span: 16, centre: [7, 5, 7] },
};

function play({ task, seed, maxSteps }: Film, onStep: StepListener): void {
  const { meanReturn } = playEpisodes(task, { maxSteps }, scriptedPolicy(task), { seed, episodes: 1, onStep });
  if (meanReturn <= 0) throw new Error(`the script earns nothing in ${task} with the seed ${seed}; film another`);
}

type Cell = [number, number, number];

/** Plays the episode once unfilmed, to learn where the bodies go. */
function placeCamera(film: Film): Cell {
  const path: Cell[] = [];
  const [east, south]: number[][] = [[], []];
  play(film, (env) => {
    const { planet, bodies, plots } = sceneOf(env);
    path.push([bodies[0].x, bodies[0].y, bodies[0].z]);
    for (const { x, z } of [...bodies, ...plots]) {
      east.push(offset(path[0][0], x, planet.width));
      south.push(offset(path[0][2], z, planet.depth));
    }
  });
  if (film.camera === 'waits') return path[path.length - 1];
  const middle = (offsets: number[]) => Math.round((Math.min(...offsets) + Math.max(...offsets)) / 2);
  const [x, y, z] = path[0];
  return [x + middle(east), y, z + middle(south)];
}

export function taskGif(film: Film): Promise<Uint8Array> {
  const { view, span, camera } = film;
  const fixed = camera === 'follows' ? {} : { centre: film.centre ?? placeCamera(film) };
  const video = new Video({ ...SIZE, view, span, ...fixed }, MAX_FRAMES);
  play(film, video.onStep);
  return video.gif();
}

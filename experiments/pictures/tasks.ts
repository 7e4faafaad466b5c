/** The film on each task's page. */
import { evaluate, type StepListener } from '../../agents/rollout.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import type { RenderOptions } from '../../env/render/render.ts';
import { offset } from '../../env/torus.ts';
import { Video } from './video.ts';

export interface Film extends Pick<RenderOptions, 'view' | 'span'> {
  readonly task: string;
  readonly seed: number;
  /** Otherwise the camera stands still, in the middle of what happens. */
  readonly follows?: boolean;
  readonly maxSteps?: number;
}

const SIZE = { width: 400, height: 380 };
const MAX_FRAMES = 100;

/** By the name of the page. */
export const FILMS: Record<string, Film> = {
  'find-water': { task: 'FindWater-v0', seed: 2, span: 26 },
  prospect: { task: 'Prospect-v0', seed: 0, span: 16, follows: true },
  irrigate: { task: 'Irrigate-v0', seed: 0, view: 'above', span: 22 },
  'hold-the-flood': { task: 'HoldTheFlood-v0', seed: 0, view: 'above', span: 28 },
  artesian: { task: 'Artesian-v0', seed: 0, span: 32 },
  'catch-rain': { task: 'CatchRain-v0', seed: 0, span: 22 },
  thaw: { task: 'Thaw-v0', seed: 0, view: 'above', span: 18 },
  'cold-night': { task: 'ColdNight-v0', seed: 1, span: 16 },
  'cross-lava': { task: 'CrossLava-v0', seed: 0, view: 'above', span: 24 },
  commons: { task: 'Commons-v0', seed: 0, view: 'above', span: 14 },
};

function play({ task, seed, maxSteps }: Film, onStep: StepListener): void {
  const { meanReturn } = evaluate(task, { maxSteps }, scriptedPolicy(task), { seed, episodes: 1, onStep });
  if (meanReturn <= 0) throw new Error(`the script earns nothing in ${task} with the seed ${seed}; film another`);
}

/** The middle of the box round the plots and the bodies' paths, at the height where the first body starts. */
function middleOf(film: Film): [number, number, number] {
  let start: { x: number; y: number; z: number } | undefined;
  const [east, south]: number[][] = [[], []];
  play(film, ({ planet, bodies, scene }) => {
    start ??= { ...bodies[0] };
    for (const { x, z } of [...bodies, ...scene.plots]) {
      east.push(offset(start.x, x, planet.width));
      south.push(offset(start.z, z, planet.depth));
    }
  });
  const middle = (offsets: number[]) => Math.round((Math.min(...offsets) + Math.max(...offsets)) / 2);
  const { x = 0, y = 0, z = 0 } = start ?? {};
  return [x + middle(east), y, z + middle(south)];
}

export function taskGif(film: Film): Promise<Uint8Array> {
  const { view, span, follows } = film;
  const video = new Video({ ...SIZE, view, span, ...(follows ? {} : { centre: middleOf(film) }) }, MAX_FRAMES);
  play(film, video.onStep);
  return video.gif();
}

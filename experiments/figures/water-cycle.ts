/** A storm over a pocket world, beside an account of its water that is counted from the blocks in every frame. */

import { sceneOf } from '../../env/internal.ts';
import { makeParallel } from '../../env/multi-agent.ts';
import { Canvas, textWidth } from '../../env/render/canvas.ts';
import { BACKGROUND, TEXT } from '../../env/render/panel.ts';
import { render } from '../../env/render/render.ts';
import { groundY } from '../../env/tasks/placing.ts';
import { isGas, materialOf, waterOf } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { encodeGif, type Frame } from './gif.ts';

const SEED = 2n;
/** Long enough for the whole storm to pass by daylight. */
const DAY_LENGTH = 12_000;
/** The near side of the view cuts through the lake, and the body stands on its shore. */
const CENTRE: [number, number, number] = [-6, 23, 1];
const SHORE = { x: 2, z: 12 };
/** Until which tick, and ticks to a frame. The film slows down for the rain. */
const PACES = [
  [2304, 72],
  [2464, 4],
  [3264, 50],
];
const FRAME_MILLISECONDS = 100;

const [VIEW_WIDTH, PANEL_WIDTH, HEIGHT] = [560, 260, 520];
const MARGIN = 24;
const [LEFT, RIGHT] = [VIEW_WIDTH + MARGIN, VIEW_WIDTH + PANEL_WIDTH - MARGIN];
const CHART = { middle: 380, reach: 80 };
const FAINT = 0x8b95a7;

const STORES = [
  { name: 'sky', colour: 0xcfe6f7 },
  { name: 'liquid', colour: 0x4d94ff },
  { name: 'soil', colour: 0xd19a5f },
];
const TOTAL = 0x7be08a;

/** The water in each of `STORES`. */
function countWater(planet: Planet): number[] {
  const words = new Uint32Array(planet.width * planet.height * planet.depth);
  planet.readWords(0, 0, 0, planet.width, planet.height, planet.depth, words);
  const counts = [0, 0, 0];
  for (const word of words) {
    const material = materialOf(word);
    counts[isGas(material) ? 0 : material === MATERIAL.water ? 1 : 2] += waterOf(word);
  }
  return counts;
}

interface Moment {
  readonly time: number;
  readonly view: Canvas;
  /** Each store, and then their sum. */
  readonly counts: number[];
}

function film(): Moment[] {
  const env = makeParallel('Sandbox-v1', { laws: { dayLength: DAY_LENGTH } });
  const { planet } = env;
  const scene = sceneOf(env);
  env.reset({ seed: SEED });
  Object.assign(sceneOf(env).bodies[0], { ...SHORE, y: groundY(planet, SHORE.x, SHORE.z) + 1, facing: 2 });
  const moments: Moment[] = [];
  for (const [until, ticks] of PACES) {
    while (planet.time < until) {
      planet.tick(ticks);
      const view = render(scene, {
        centre: CENTRE,
        span: planet.width,
        width: VIEW_WIDTH,
        height: HEIGHT,
        panel: false,
      });
      const counts = countWater(planet);
      moments.push({ time: planet.time, view, counts: [...counts, counts.reduce((sum, count) => sum + count)] });
    }
  }
  return moments;
}

function writeRow(canvas: Canvas, top: number, name: string, value: number, colour: number): void {
  const digits = value.toLocaleString('en').replaceAll(',', ' ');
  canvas.write(LEFT, top, name, colour, 3);
  canvas.write(RIGHT - textWidth(digits, 3), top, digits, colour, 3);
}

/** How each count has changed, up to the moment `shown`. */
function drawChart(canvas: Canvas, moments: Moment[], shown: number): void {
  const changes = moments.map(({ counts }) => counts.map((count, i) => count - moments[0].counts[i]));
  const scale = CHART.reach / Math.max(...changes.flat().map(Math.abs));
  const xOf = (moment: number) => LEFT + ((RIGHT - LEFT) * moments[moment].time) / moments[moments.length - 1].time;
  for (const [line, colour] of [...STORES.map((store) => store.colour), TOTAL].entries()) {
    for (let to = 1; to <= shown; to++) {
      for (let share = 0; share <= 1; share += 0.125) {
        const x = xOf(to - 1) + share * (xOf(to) - xOf(to - 1));
        const change = changes[to - 1][line] + share * (changes[to][line] - changes[to - 1][line]);
        canvas.fill(Math.round(x) - 1, Math.round(CHART.middle - scale * change) - 1, 3, 3, colour);
      }
    }
  }
}

export function waterCycleGif(): Promise<Uint8Array> {
  const moments = film();
  const frames = moments.map(({ time, view, counts }, shown): Frame => {
    const canvas = new Canvas(VIEW_WIDTH + PANEL_WIDTH, HEIGHT);
    canvas.paste(0, 0, view);
    canvas.fill(VIEW_WIDTH, 0, PANEL_WIDTH, HEIGHT, BACKGROUND);
    canvas.write(LEFT, 30, 'every drop', TEXT, 4);
    canvas.write(LEFT, 58, 'is counted', TEXT, 4);
    for (const [i, { name, colour }] of STORES.entries()) writeRow(canvas, 112 + 28 * i, name, counts[i], colour);
    canvas.fill(LEFT, 194, RIGHT - LEFT, 2, FAINT);
    writeRow(canvas, 208, 'total', counts[STORES.length], TOTAL);
    canvas.write(LEFT, 268, 'change since the start', FAINT);
    drawChart(canvas, moments, shown);
    canvas.write(LEFT, HEIGHT - 34, `tick ${time}`, FAINT);
    return { canvas, milliseconds: FRAME_MILLISECONDS };
  });
  return encodeGif(frames);
}

/** The `self` vector: what a body knows of itself, in natural units. */
import { FULL_LEVEL } from '../../sim/block.ts';
import { CELSIUS, MAX_TEMPERATURE } from '../../sim/temperature.ts';
import { FACINGS, numbered } from '../body/actions.ts';
import { BODY_HEAT_RANGE, type Body, ITEMS, MAX_STACK } from '../body/body.ts';
import { PICKAXES } from '../body/recipes.ts';
import { boxPart, type Part } from '../spaces.ts';
import { MAX_PLOTS, type Scene } from '../tasks/task.ts';
import { offset } from '../torus.ts';

export const SELF_FIELDS = [
  'health',
  'thirst',
  'hunger',
  'breath',
  'body_heat',
  ...FACINGS.map((facing) => `facing_${facing}` as const),
  'height',
  'time_of_day',
  'time_left',
  ...ITEMS,
  'pickaxe',
  'bucket',
  'bucket_level',
  'bucket_celsius',
  'plot1',
  'plot1_dx',
  'plot1_dy',
  'plot1_dz',
  'plot2',
  'plot2_dx',
  'plot2_dy',
  'plot2_dz',
] as const;
export const SELF = numbered(SELF_FIELDS);

/** Values for each plot: whether there is one, then its offset in x, y and z. */
export const PLOT_FIELDS = 4;

export function selfPart({ planet }: Scene): Part {
  const bounds = ([min, max]: readonly number[], ...names: string[]) => names.map((name) => [name, [min, max]]);
  const either = (reach: number, axis: string) => bounds([-reach, reach], `plot1_${axis}`, `plot2_${axis}`);
  const ranges: Record<string, number[] | undefined> = Object.fromEntries([
    ...bounds(BODY_HEAT_RANGE, 'body_heat'),
    ...bounds([0, planet.height], 'height'),
    ...bounds([0, MAX_STACK], ...ITEMS),
    ...bounds([0, PICKAXES.length], 'pickaxe'),
    ...bounds([0, FULL_LEVEL], 'bucket_level'),
    ...bounds([CELSIUS[0], CELSIUS[MAX_TEMPERATURE]], 'bucket_celsius'),
    ...either(planet.width / 2, 'dx'),
    ...either(planet.height, 'dy'),
    ...either(planet.depth / 2, 'dz'),
  ]);
  const low = SELF_FIELDS.map((name) => ranges[name]?.[0] ?? 0);
  const high = SELF_FIELDS.map((name) => ranges[name]?.[1] ?? 1);
  return boxPart('self', 'float32', [SELF_FIELDS.length], low, high);
}

export function writeSelf(
  { planet, plots, steps, maxSteps }: Scene,
  body: Body,
  out: Float32Array,
  start: number,
): void {
  let at = start;
  out[at++] = body.health;
  out[at++] = body.thirst;
  out[at++] = body.hunger;
  out[at++] = body.breath;
  out[at++] = body.heat;
  for (let facing = 0; facing < 4; facing++) out[at++] = +(body.facing === facing);
  out[at++] = body.y;
  out[at++] = planet.dayPhase;
  out[at++] = 1 - steps / maxSteps;
  const { items } = body;
  for (let item = 0; item < items.length; item++) out[at++] = items[item];
  out[at++] = body.pickaxe;
  out[at++] = body.bucket;
  out[at++] = body.bucketLevel;
  out[at++] = body.bucketLevel > 0 ? CELSIUS[body.bucketTemperature] : 0;
  for (let i = 0; i < MAX_PLOTS; i++) {
    const marked = i < plots.length;
    out[at++] = +marked;
    out[at++] = marked ? offset(body.x, plots[i].x, planet.width) : 0;
    out[at++] = marked ? plots[i].y - body.y : 0;
    out[at++] = marked ? offset(body.z, plots[i].z, planet.depth) : 0;
  }
}

/** A body as hashes, saves and snapshots hold it. */
import { z } from 'zod';
import { MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import { RESULTS } from '../rules/action-results.ts';
import { BEST_PICKAXE, BODY_HEAT_RANGE, type Body } from '../rules/body.ts';
import { MAX_STACK } from '../rules/items.ts';
import type { Rulebook } from '../rules/rules.ts';

const upTo = (max: number) => z.int().min(0).max(max);
const count = z.int().min(0);
const share = z.number().min(0).max(1);

export function bodySchemaOf({ items, actions, meters }: Rulebook) {
  const meterNames = Object.keys(meters);
  return z.strictObject({
    index: count,
    x: count,
    y: count,
    z: count,
    facing: upTo(3),
    health: share,
    thirst: share,
    hunger: share,
    breath: share,
    heat: z.number().min(BODY_HEAT_RANGE[0]).max(BODY_HEAT_RANGE[1]),
    items: z.array(upTo(MAX_STACK)).length(items.length),
    pickaxe: upTo(BEST_PICKAXE),
    bucket: upTo(1),
    bucketLevel: upTo(FULL_LEVEL),
    bucketTemperature: upTo(MAX_TEMPERATURE),
    dampness: count,
    drinks: count,
    action: upTo(actions.length - 1),
    result: upTo(RESULTS.length - 1),
    target: z.int(),
    targetX: z.int(),
    targetY: z.int(),
    targetZ: z.int(),
    fell: count,
    reward: z.number(),
    progress: share,
    success: z.boolean(),
    terminated: z.boolean(),
    truncated: z.boolean(),
    meters:
      meterNames.length > 0
        ? z.record(z.enum(meterNames), z.number())
        : z.never('keep a meter only for a vital that has a start').optional(),
  });
}

export type BodyRecord = z.output<ReturnType<typeof bodySchemaOf>>;

/** The fields and their order are the format: a hash is taken over this as text. A new field must be absent by default. */
export const recordBody = (body: Body): BodyRecord => ({
  index: body.index,
  x: body.x,
  y: body.y,
  z: body.z,
  facing: body.facing,
  health: body.health,
  thirst: body.thirst,
  hunger: body.hunger,
  breath: body.breath,
  heat: body.heat,
  items: body.items,
  pickaxe: body.pickaxe,
  bucket: body.bucket,
  bucketLevel: body.bucketLevel,
  bucketTemperature: body.bucketTemperature,
  dampness: body.dampness,
  drinks: body.drinks,
  action: body.action,
  result: body.result,
  target: body.target,
  targetX: body.targetX,
  targetY: body.targetY,
  targetZ: body.targetZ,
  fell: body.fell,
  reward: body.reward,
  progress: body.progress,
  success: body.success,
  terminated: body.terminated,
  truncated: body.truncated,
  meters: Object.keys(body.meters).length > 0 ? body.meters : undefined,
});

/** Takes drawn at random, which meet the combinations of blocks, belongings and actions that nobody thought to write. */
import { createHash } from 'node:crypto';
import { type BlockInput, ITEM } from '../../index.ts';
import { NAMES, type Stage, type Take } from './stage.ts';

const STEPS = 16;
/** Levels on both sides of those at which a rule changes. */
const LEVELS = [1, 15, 16, 17, 31, 32, 33, 63, 64, 64, 64];
const COMMON = 'air air air air air cloud water water water water snow ice stone dirt sand crafting_table'.split(' ');
const RARE = 'lava campfire magma_block bedrock wheat farmland iron_ore oak_log'.split(' ');
const ITEMS = ['dirt', 'sand', 'stone', 'wood', 'coal', 'iron', 'seeds', 'food'] as const;

type Pick = <T>(choices: readonly T[]) => T;

/** Draws from a hash of a name, so that the takes do not depend on the product's own generator. */
function picker(name: string): Pick {
  const bytes = createHash('shake256', { outputLength: 1024 }).update(name).digest();
  let used = 0;
  return (choices) => choices[bytes.readUInt8(used++) % choices.length];
}

function drawBlock(pick: Pick): BlockInput {
  const material = pick(pick([COMMON, COMMON, COMMON, COMMON, COMMON, COMMON, COMMON, RARE]));
  if (RARE.includes(material) || ['stone', 'crafting_table'].includes(material)) return { material };
  const block = { material, celsius: pick([-20, 0, 6, 8, 20, 20, 44, 48, 90]), amount: pick([0, 0, 1, 3, 7, 15]) };
  return ['water', 'snow', 'ice'].includes(material) ? { ...block, level: pick(LEVELS) } : block;
}

function scatter(stage: Stage, pick: Pick): void {
  for (const east of [-1, 0, 1]) {
    for (const up of [-2, -1, 0, 1, 2]) for (const south of [-1, 0, 1]) stage.put([east, up, south], drawBlock(pick));
  }
  for (const body of stage.bodies) {
    const bucket = pick([0, 1, 1, 1]);
    Object.assign(body, {
      facing: pick([0, 1, 2, 3]),
      health: pick([0.7, 1]),
      thirst: pick([0, 0.3, 0.7, 0.995]),
      hunger: pick([0, 0.3, 0.7, 0.997]),
      breath: pick([0.1, 1]),
      heat: pick([25, 33, 36, 37, 38, 41, 45]),
      pickaxe: pick([0, 1, 2, 3]),
      bucket,
      bucketLevel: bucket * pick([0, 0, ...LEVELS]),
      bucketTemperature: pick([10, 20, 30]),
    });
    for (const item of ITEMS) body.items[ITEM[item]] = pick([0, 0, 0, 1, 2, 3, 4, 99]);
  }
}

export const jumbles = (name: string, count: number, bodies = 1): Take[] =>
  Array.from({ length: count }, (_, take) => {
    const pick = picker(`${name} script ${take}`);
    const step = () => Array.from({ length: bodies }, () => pick(NAMES.actions)).join('+');
    return {
      arrange: (stage) => scatter(stage, picker(`${name} stage ${take}`)),
      script: Array.from({ length: STEPS }, step).join(' '),
    };
  });

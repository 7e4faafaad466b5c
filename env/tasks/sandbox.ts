import { ITEM } from '../rules/items.ts';
import { FIRST_RULES } from '../rules/rules.ts';
import { standOnDryGround } from './placing.ts';
import { defineTask } from './task.ts';

export const sandbox = defineTask({
  id: 'Sandbox-v0',
  goal: 'Do as you like. There is no reward. You start with an iron pickaxe, a bucket, stone, wood, seeds and food.',
  maxSteps: 10_000,
  rules: FIRST_RULES,
  hasOneDifficulty: true,
  presets: ['pocket', 'earth', 'nether', 'void'],

  setup(scene) {
    const [body] = scene.bodies;
    standOnDryGround(scene, body);
    body.pickaxe = 3;
    body.bucket = 1;
    for (const item of [ITEM.stone, ITEM.wood, ITEM.seeds, ITEM.food]) body.items[item] = 16;
    return null;
  },
});

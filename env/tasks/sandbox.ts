import { ITEM } from '../rules/items.ts';
import { standOnDryGround } from './placing.ts';
import { defineTask } from './task.ts';
import { type Version, versioned } from './versions.ts';

export const sandbox = (version: Version) =>
  defineTask({
    ...versioned('Sandbox', version),
    goal: 'Do as you like. There is no reward. You start with an iron pickaxe, a bucket, stone, wood, seeds and food.',
    maxSteps: 10_000,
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

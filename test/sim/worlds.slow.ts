/** The tests of terrain, the store and maps that draw samples, at their full sizes. */
import { describe } from 'vitest';
import { useFullSizes } from './sizes.ts';

useFullSizes();

describe.each([
  '../env/tasks/map',
  'rpg-maker/export',
  'rpg-maker/raised-map',
  'store/chunk-store',
  'terrain/earth',
  'terrain/first-day',
  'terrain/presets',
  'terrain/rules',
  'terrain/ores/earth',
  'terrain/ores/vein',
  'terrain/surface/conditions',
  'terrain/surface/deepslate',
  'terrain/surface/noise',
])('%s', async (name) => {
  await import(/* @vite-ignore */ `${import.meta.dirname}/${name}.test.ts`);
});

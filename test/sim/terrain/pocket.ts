import { expect } from 'vitest';
import { CELSIUS } from '../../../sim/blocks/temperature.ts';
import { amountOf, temperatureOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Region, type World } from './region.ts';

const SIDE = 32;
const GROUND = new Set<number>([MATERIAL.grass_block, MATERIAL.sand]);
const apart = (a: number, b: number): number => Math.min(Math.abs(a - b), SIDE - Math.abs(a - b));

/** What tasks rely on in every pocket world, measured on its blocks. */
export function checkPocket(pocket: World, seed: number): void {
  pocket.reseed(BigInt(seed));
  const region = new Region(pocket, 0, 0, 2);
  const waterTop = pocket.shape.seaLevel - 1;
  const columns = region.columns().map(([x, z]) => {
    let y = region.top(x, z);
    while (y > 0 && !GROUND.has(region.material(x, y, z))) y--;
    return { x, y, z, word: region.word(x, y, z), isWet: region.material(x, waterTop, z) === MATERIAL.water };
  });
  const lake = columns.filter(({ isWet }) => isWet);
  const land = columns.filter(({ isWet }) => !isWet);
  const toWater = ({ x, z }: { x: number; z: number }, join: (a: number, b: number) => number): number =>
    lake.reduce((least, wet) => Math.min(least, join(apart(x, wet.x), apart(z, wet.z))), SIDE);
  const stepsFrom = ({ x, y, z }: (typeof columns)[number]): number[] =>
    [columns[z * SIDE + ((x + 1) % SIDE)], columns[((z + 1) % SIDE) * SIDE + x]].map((next) =>
      Math.abs(Math.max(next.y, waterTop) - Math.max(y, waterTop)),
    );

  const share = lake.length / columns.length;
  expect({
    seed,
    lakeShare: share >= 0.08 && share <= 0.15,
    lakeDepth: lake.every(({ y }) => waterTop - y >= 2 && waterTop - y <= 5),
    heights: land.every(({ y }) => y >= waterTop && y <= 34),
    hills: land.some(({ y }) => y >= waterTop + 3),
    walkable: columns.flatMap(stepsFrom).every((step) => step <= 1),
    farLand: land.filter((column) => toWater(column, Math.max) >= 6).length >= 100,
    moisture: land.every((column) => amountOf(column.word) === Math.max(4, 16 - toWater(column, (a, b) => a + b))),
    mild: land.every(({ word }) => CELSIUS[temperatureOf(word)] >= 16 && CELSIUS[temperatureOf(word)] <= 20),
  }).toEqual({
    seed,
    lakeShare: true,
    lakeDepth: true,
    heights: true,
    hills: true,
    walkable: true,
    farLand: true,
    moisture: true,
    mild: true,
  });
}

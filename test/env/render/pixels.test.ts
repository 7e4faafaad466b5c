import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SIGHT } from '../../../env/render/first-person.ts';
import { DX, DZ } from '../../../env/rules/geometry.ts';
import { make, makeParallel, makeVec, type Planet } from '../../../index.ts';
import { colourAt, floorWorld } from './support.ts';

const NOOP = 0;
const brightness = (data: Uint8Array) => data.reduce((sum, value) => sum + value, 0) / data.length;

/** How far ahead one ray meets a block, found by creeping along it. */
function creep(planet: Planet, eye: number[], towards: number[]): number {
  for (let distance = 0; distance < SIGHT; distance += 0.01) {
    const [x, y, z] = eye.map((start, axis) => Math.floor(start + towards[axis] * distance));
    if (planet.materialAt(x, y, z) !== 0) return distance;
  }
  return SIGHT;
}

test('depth agrees with rays followed one at a time, at any size and across the seam', () => {
  const side = fc.integer({ min: 8, max: 150 });
  const place = fc.nat(31);
  const blocks = fc.array(fc.tuple(place, fc.integer({ min: 1, max: 12 }), place), { minLength: 400, maxLength: 400 });
  let [rays, strays] = [0, 0];
  const compare = (width: number, height: number, x: number, z: number, facing: number, cells: number[][]) => {
    const env = floorWorld({ pixels: { width, height, depth: true } });
    for (const [east, y, south] of cells) env.planet.set(east, y, south, { material: 'stone' });
    env.planet.set(x, 4, z, { material: 'stone' });
    env.planet.set(x, 5, z, { material: 'air' });
    Object.assign(env.engine.bodies[0], { x, y: 5, z, facing });
    const { depth } = env.step(NOOP).observation;
    const [aheadX, aheadZ, half] = [DX[facing], DZ[facing], Math.max(width, height) / 2];
    const eye = [x + 0.5 - 0.4 * aheadX, 5.85, z + 0.5 - 0.4 * aheadZ];
    for (const [row, column] of fc.sample(fc.tuple(fc.nat(height - 1), fc.nat(width - 1)), { seed: 1, numRuns: 100 })) {
      const [right, up] = [(column + 0.5 - width / 2) / half, (height / 2 - row - 0.5) / half];
      const expected = creep(env.planet, eye, [aheadX - aheadZ * right, up, aheadZ + aheadX * right]);
      rays++;
      strays += +!(Math.abs((depth?.get(row, column) ?? -1) - expected) < 0.05);
    }
  };
  fc.assert(fc.property(side, side, place, place, fc.nat(3), blocks, compare), { seed: 1, numRuns: 12 });
  // A ray that grazes an edge may go either way.
  expect(strays / rays).toBeLessThan(0.01);
});

test('it is 64 x 64 with no depth by default', () => {
  const env = make('FindWater-v1', { observation: 'pixels' });
  const { observation } = env.reset({ seed: 1 });
  expect(Object.keys(observation)).toEqual(['pixels', 'self']);
  expect(observation.pixels.shape).toEqual([64, 64, 3]);
});

test('what is east is on the right of a body that faces north', () => {
  const env = floorWorld();
  env.planet.set(18, 1, 13, { material: 'lava' });
  const { pixels } = env.step(NOOP).observation;
  expect([52, 11].map((column) => colourAt(pixels, 36, column) >> 16 === 255)).toEqual([true, false]);
});

test.each([
  ['cloud', { material: 'cloud', amount: 15 }],
  ['a raindrop', { material: 'water', level: 1 }],
  ['a snowflake', { material: 'snow', level: 1 }],
])('%s shows against the sky', (_, block) => {
  const env = floorWorld();
  const before = Buffer.from(env.step(NOOP).observation.pixels.data);
  env.planet.set(16, 3, 13, block);
  expect(before.equals(env.step(NOOP).observation.pixels.data)).toBe(false);
});

test('night is darker than day', () => {
  const env = floorWorld();
  const [noon, midnight] = [300, 900].map((time) => {
    env.planet.setClock(time);
    return brightness(env.step(NOOP).observation.pixels.data);
  });
  expect(midnight).toBeLessThan(noon / 2);
});

test('wet soil is darker, unless `amount` is hidden', () => {
  const darkening = (hide: 'amount'[]) => {
    const env = floorWorld({ hide });
    const [dry, wet] = [0, 15].map((amount) => {
      env.planet.set(16, 1, 15, { material: 'sand', amount });
      return brightness(env.step(NOOP).observation.pixels.data);
    });
    return dry - wet;
  };
  expect(darkening([])).toBeGreaterThan(10);
  expect(darkening(['amount'])).toBe(0);
  expect(() => floorWorld({ hide: ['material'] })).toThrow(/a picture cannot hide "material"/);
});

test('bodies see each other', () => {
  const env = makeParallel('Commons-v1', { bodies: 2, observation: 'pixels', pixels: { depth: true } });
  env.reset({ seed: 1 });
  const [first, second] = env.engine.bodies;
  for (const dz of [0, 1, 2]) env.planet.set(first.x, first.y, first.z + dz, { material: 'air' });
  first.facing = 2;
  Object.assign(second, { x: first.x, y: first.y, z: (first.z + 2) % env.planet.depth });
  expect(env.step([NOOP, NOOP])[0].observation.depth?.get(36, 32)).toBeCloseTo(2.4);
});

test('a batch sees what single envs see', async () => {
  const options = { observation: 'pixels', pixels: { width: 24, height: 16 } } as const;
  const envs = await makeVec('FindWater-v1', { ...options, numEnvs: 3, threads: 0 });
  const { pixels } = (await envs.reset({ seed: 5 })).observation;
  await envs.close();
  const env = make('FindWater-v1', options);
  expect(pixels.shape).toEqual([3, 16, 24, 3]);
  expect([...pixels.data]).toEqual([5, 6, 7].flatMap((seed) => [...env.reset({ seed }).observation.pixels.data]));
});

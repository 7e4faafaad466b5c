import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fill } from '../../experiments/figures/scenes/scene.ts';
import { amountOf, impurityOf, levelOf, materialOf, pressureOf, temperatureOf } from '../../sim/blocks/word.ts';
import { InputError } from '../../sim/input/errors.ts';
import { Planet } from '../../sim/planet.ts';
import { joinParts, splitParts } from '../../sim/store/planet-format.ts';
import { anyScene, buildScene } from './physics/random-scenes.ts';

describe('blocks', () => {
  test('a block reads back as it was set, from any turn round the planet', () => {
    const planet = new Planet({ preset: 'void' });
    planet.set(-1, 5, 33, { material: 'water', level: 12, celsius: 60, amount: 3, pressure: 7 });
    const block = {
      material: 'water',
      level: 12,
      impurity: 'vapour',
      amount: 3,
      pressure: 7,
      temperature: 39,
      celsius: 60,
    };
    expect(planet.get(31, 5, 1)).toEqual(block);
    planet.set(0, 1, 0, planet.get(63, 5, -31));
    expect(planet.word(0, 1, 0)).toBe((256 + 11 + (1 << 12) + (3 << 16) + (7 << 20) + (39 << 26)) >>> 0);
  });

  test('a block takes the temperature of its place, unless it is a source of heat', () => {
    const planet = new Planet({ preset: 'void' });
    planet.set(0, 1, 0, { material: 'water' });
    planet.set(0, 2, 0, { material: 'lava' });
    expect(planet.get(0, 1, 0)).toMatchObject({ level: 64, celsius: 20 });
    expect(planet.get(0, 2, 0)).toMatchObject({ level: 64, celsius: 1200 });
  });

  test.each([
    [(planet: Planet) => planet.set(0, 1, 0, { material: 'cheese' }), /unknown material "cheese"/],
    [(planet: Planet) => planet.set(0, 64, 0, { material: 'stone' }), /y must be from 0 to 63/],
    [(planet: Planet) => planet.set(0.5, 1, 0, { material: 'stone' }), /whole numbers/],
    [(planet: Planet) => planet.set(0, 1, 0, { material: 'stone', level: 3 }), /stone has no level/],
    [(planet: Planet) => planet.set(0, 1, 0, { material: 'water', level: 0 }), /from 1 to 64/],
    [(planet: Planet) => planet.set(0, 1, 0, { material: 'air', impurity: 'iron' }), /always vapour/],
    [(planet: Planet) => planet.set(0, 1, 0, { material: 'stone', amount: 2 }), /name the impurity/],
    [(planet: Planet) => planet.set(0, 1, 0, { material: 'air', temperature: 3, celsius: 20 }), /only one/],
    [(planet: Planet) => planet.tick(-1), /ticks must be/],
    [(planet: Planet) => planet.focus([]), /1 to 16 points/],
    [(planet: Planet) => planet.focus([8, 8] as never), /as in \[\[x, z\]\]/],
    [(planet: Planet) => planet.focus([[8, 70, 8]] as never), /as in \[\[x, z\]\]/],
    [(planet: Planet) => planet.get('1' as never, 2, 3), /not string, 2, 3/],
    [(planet: Planet) => planet.setLaws(null as never), /laws: .*expected object/],
    [(planet: Planet) => planet.focus([[Number.NaN, 0]]), /whole numbers/],
    [(planet: Planet) => planet.setLaws({ wind: 9 }), /wind/],
    [() => new Planet({ colour: 1 } as object), /colour/],
    [() => new Planet({ seed: -1 }), /seed/],
  ])('bad input is refused and changes nothing: %#', (act, message) => {
    const planet = new Planet({ preset: 'void' });
    const before = planet.hash();
    expect(() => act(planet)).toThrow(InputError);
    expect(() => act(planet)).toThrow(message);
    expect(planet.hash()).toBe(before);
  });

  test('the fields of any box are those of its words, live or not', () => {
    const place = fc.integer({ min: -70, max: 70 });
    const side = fc.integer({ min: 1, max: 35 });
    const box = fc.tuple(place, fc.integer({ min: -2, max: 15 }), place, side, fc.integer({ min: 1, max: 4 }), side);
    fc.assert(
      fc.property(anyScene, fc.constantFrom(1, 2, 5), fc.array(box, { minLength: 6 }), (scene, size, boxes) => {
        const planet = buildScene(scene, { size });
        planet.tick(3);
        for (const [x0, y0, z0, sizeX, sizeY, sizeZ] of boxes) {
          const words = Array.from({ length: sizeX * sizeY * sizeZ }, (_, i) =>
            planet.word(x0 + (i % sizeX), y0 + Math.floor(i / sizeX / sizeZ), z0 + (Math.floor(i / sizeX) % sizeZ)),
          );
          const fields = [materialOf, levelOf, impurityOf, amountOf, pressureOf, temperatureOf].flatMap((of) =>
            words.map(of),
          );
          const out = Buffer.alloc(fields.length + 4, 7);
          planet.readFields(x0, y0, z0, sizeX, sizeY, sizeZ, out, 2);
          expect(out.equals(Buffer.from([7, 7, ...fields, 7, 7]))).toBe(true);
        }
      }),
      { seed: 3, numRuns: 12, unbiased: true },
    );
  });
});

test('a change of laws keeps those that it does not give', () => {
  const planet = new Planet({ preset: 'void', laws: { wind: 0.5, sun: false } });
  planet.setLaws({ wind: undefined, growth: 2 });
  expect(planet.laws).toMatchObject({ wind: 0.5, sun: false, growth: 2 });
});

describe('state', () => {
  test('a regenerated planet equals a new one, also when the seed repeats', () => {
    const planet = new Planet({ seed: 1 });
    for (const seed of [2n, 2n, 2n, 3n]) {
      fill(planet, [3, 9], [18, 36], [3, 9], 'water');
      planet.tick(45);
      planet.regenerate(seed);
      const fresh = new Planet({ seed });
      for (const each of [planet, fresh]) each.tick(100);
      expect(planet.hash()).toBe(fresh.hash());
    }
  });

  test.each([2, 6])('copies of a planet %i chunks a side go on as it does', (size) => {
    fc.assert(
      fc.property(anyScene, (scene) => {
        const planet = buildScene(scene, { size });
        const other = () => new Planet({ preset: 'void', height: 16, size, seed: 99 });
        const wander = (each: Planet, ...xs: number[]) => {
          for (const x of xs) {
            each.focus(
              x % 3
                ? [[x, 8]]
                : [
                    [x, 8],
                    [x + 40, 50],
                  ],
            );
            each.tick(13);
          }
        };
        wander(planet, 8, 30, 50);
        const [restored, decoded] = [other(), other()];
        restored.tick(5);
        restored.restore(planet.save());
        decoded.load(decoded.parse(planet.encode()));
        for (const each of [planet, restored, decoded]) wander(each, 51, 33, 70, 8);
        expect([restored.hash(), decoded.hash()]).toEqual([planet.hash(), planet.hash()]);
      }),
      { seed: 4, numRuns: 6, unbiased: true },
    );
  });

  test('a restored pocket has the biomes of the saved world, and not of its last', () => {
    const [saved, restored] = [new Planet({ seed: 1 }), new Planet({ seed: 2 })];
    const biomes = (planet: Planet) => Array.from({ length: 1024 }, (_, i) => planet.biome(i % 32, i >> 5));
    expect(biomes(restored)).not.toEqual(biomes(saved));
    restored.restore(saved.save());
    expect(biomes(restored)).toEqual(biomes(saved));
  });

  test('bytes that are cut short or from another size of planet are refused', () => {
    const planet = new Planet({ seed: 1 });
    const before = planet.hash();
    const bytes = new Planet({ seed: 2 }).encode();
    for (const bad of [
      bytes.subarray(0, 4),
      bytes.subarray(0, 300),
      bytes.subarray(0, -1),
      new Planet({ size: 1 }).encode(),
    ]) {
      expect(() => planet.load(planet.parse(bad))).toThrow(InputError);
    }
    expect(planet.hash()).toBe(before);
  });

  test('bytes with 17 points of focus are refused', () => {
    const planet = new Planet({ preset: 'void', size: 8 });
    planet.tick();
    const parts = splitParts(planet.encode());
    const bytes = joinParts({ ...parts, header: { ...parts.header, centres: new Array(17).fill(0) } });
    expect(() => planet.load(planet.parse(bytes))).toThrow(/over 16 points of focus/);
  });

  test('the hash sees one step of one block, the clock and the laws, and not what was read', () => {
    const hashAfter = (act: (planet: Planet) => void) => {
      const planet = new Planet({ preset: 'void', size: 8 });
      planet.focus([[0, 0]]);
      act(planet);
      return planet.hash();
    };
    const hashes = [
      hashAfter(() => {}),
      hashAfter((planet) => planet.set(1, 9, 1, { material: 'air', amount: 1 })),
      hashAfter((planet) => planet.set(70, 9, 70, { material: 'air', amount: 1 })),
      hashAfter((planet) => planet.tick()),
      hashAfter((planet) => planet.setLaws({ sun: false })),
    ];
    expect(new Set(hashes).size).toBe(hashes.length);
    expect(hashAfter((planet) => planet.get(70, 9, 70))).toBe(hashes[0]);
  });
});

describe('the live region', () => {
  test('follows only a point that is well past a border, and leaves the rest frozen', () => {
    const planet = new Planet({ preset: 'void', size: 8 });
    planet.set(40, 20, 8, { material: 'sand' });
    for (const x of [8, 19]) {
      planet.focus([[x, 8]]);
      planet.tick(5);
    }
    expect(planet.get(40, 20, 8).material).toBe('sand');
    planet.focus([[20, 8]]);
    planet.tick(5);
    expect(planet.get(40, 15, 8).material).toBe('sand');
  });

  test('holds water behind its edge, and lets it go on when it moves', () => {
    const planet = new Planet({ preset: 'void', size: 8, laws: { vapour: false } });
    fill(planet, [26, 31], [1, 6], [4, 12], 'water');
    const { water } = planet.totals();
    planet.tick(60);
    expect(planet.get(32, 1, 8).material).toBe('air');
    planet.focus([[24, 8]]);
    planet.tick(60);
    expect(planet.get(33, 1, 8).material).toBe('water');
    expect(planet.totals().water).toBe(water);
  });
});

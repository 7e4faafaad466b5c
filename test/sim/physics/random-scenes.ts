/** Random scenes for the property tests, and the comparison of the kernels with the reference on one. */

import fc from 'fast-check';
import { expect } from 'vitest';
import { describeWord } from '../../../sim/blocks/readable.ts';
import { blockWord, hasLevels } from '../../../sim/blocks/word.ts';
import type { MaterialLaws } from '../../../sim/material-laws.ts';
import { MARKED_NUMBERS, MATERIAL } from '../../../sim/materials.ts';
import { BUILT_IN_PALETTE } from '../../../sim/palette.ts';
import { Planet } from '../../../sim/planet.ts';
import { Random } from '../../../sim/random.ts';
import { tick } from '../../reference/tick.ts';
import { World } from '../../reference/world.ts';

const mostlyOn = fc.integer({ min: 0, max: 5 }).map((draw) => draw < 5);
const between = (min: number, max: number) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10);

const anyLaws = fc.record({
  flow: mostlyOn,
  vapour: mostlyOn,
  heat: mostlyOn,
  pressure: mostlyOn,
  sun: mostlyOn,
  weather: mostlyOn,
  dayLength: fc.integer({ min: 64, max: 400 }),
  sunStrength: between(0, 4),
  flowRate: between(0.1, 4),
  seepage: between(0, 2),
  conductivity: between(0, 2),
  evaporation: between(0, 8),
  wind: between(0, 1.5),
  growth: between(0, 8),
  freezingPoint: between(-20, 20),
  boilingPoint: between(50, 200),
  warmth: between(-40, 40),
  heatCapacity: mostlyOn,
  coarseSky: mostlyOn,
  shelter: mostlyOn,
  acclimatised: mostlyOn,
});

export const anyScene = fc.record({
  seed: fc.nat(),
  laws: anyLaws,
  time: fc.nat(5000),
  boxes: fc.integer({ min: 5, max: 120 }),
});
/** One with laws of materials has marked blocks too. */
type Scene = (typeof anyScene extends fc.Arbitrary<infer T> ? T : never) & { materialLaws?: MaterialLaws };

const { air, water, snow, lava, ice, stone, dirt, sand, glass, oak_log, campfire, wheat_seedling } = MATERIAL;
const CHOICES = [
  air,
  air,
  air,
  water,
  water,
  water,
  snow,
  lava,
  ice,
  stone,
  stone,
  dirt,
  sand,
  glass,
  oak_log,
  campfire,
  wheat_seedling,
];

/** Calls `put` for the cells of a box of one material, which is either even or different in every cell. */
function drawBox(
  random: Random,
  { width, height, depth, materialLaws }: Planet,
  put: (x: number, y: number, z: number, word: number) => void,
) {
  const material = random.pick(Object.keys(materialLaws).length > 0 ? [...CHOICES, ...MARKED_NUMBERS] : CHOICES);
  const impurity = BUILT_IN_PALETTE.ownImpurity(material);
  const drawWord = () => {
    const level = hasLevels(material) ? random.pick([64, 64, random.between(1, 64), random.between(1, 4)]) : 0;
    const amount = impurity === 0 ? 0 : random.pick([0, 15, random.int(16)]);
    return blockWord(
      material,
      level,
      impurity,
      amount,
      random.int(64),
      random.pick([24, random.between(8, 34), random.int(64)]),
    );
  };
  const even = random.int(2) ? drawWord() : undefined;
  const [x0, y0, z0] = [random.int(width), random.int(random.pick([4, height])), random.int(depth)];
  const reach = random.pick([1, 4, 12]);
  const [x1, y1, z1] = [x0 + random.int(reach), Math.min(height - 1, y0 + random.int(4)), z0 + random.int(reach)];
  for (let y = y0; y <= y1; y++) {
    for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) put(x % width, y, z % depth, even ?? drawWord());
  }
}

export function buildScene({ seed, laws, time, boxes, materialLaws = {} }: Scene, options: object): Planet {
  const planet = new Planet({ preset: 'void', height: 16, ...options, seed, laws });
  planet.setMaterialLaws(materialLaws);
  const random = new Random(BigInt(seed), 'scene');
  for (let box = 0; box < boxes; box++) drawBox(random, planet, (...cell) => planet.setWord(...cell));
  planet.setClock(time);
  return planet;
}

function expectSame(planet: Planet, world: World) {
  for (const cell of world.cells()) {
    const word = planet.word(cell.x, cell.y, cell.z);
    if (word === cell.word) continue;
    const where = `at ${cell.x}, ${cell.y}, ${cell.z} before tick ${world.time}`;
    expect(describeWord(word, planet.palette), where).toEqual(describeWord(cell.word, planet.palette));
  }
}

/** The kernels keep their own books, so only the reference can show that no other rule makes heat. */
function unbookedHeat(world: World) {
  let heat = -world.bookedHeat;
  for (const layer of world.layers) for (const cell of layer) heat += cell.temperature;
  return heat;
}

/** Runs both physics side by side, with edits on the way. A planet too large to be wholly live has its focus wander. */
export function compareWithReference(scene: Scene, options: object, ticks: number) {
  const planet = buildScene(scene, options);
  const world = new World(buildScene(scene, options), BigInt(scene.seed));
  const { chunksX, chunksZ } = planet.shape;
  const random = new Random(BigInt(scene.seed), 'events');
  for (let done = 0; done < ticks; done++) {
    if (done === 0 || (chunksX > 3 && done % 11 === 0)) {
      const [centreX, centreZ] = [random.int(chunksX), random.int(chunksZ)];
      planet.focus([[centreX * 16 + 8, centreZ * 16 + 8]]);
      const near = (centre: number, count: number) => [
        ...new Set([-1, 0, 1].map((step) => (centre + step + count) % count)),
      ];
      world.setLive(near(centreX, chunksX).flatMap((x) => near(centreZ, chunksZ).map((z): [number, number] => [x, z])));
    }
    if (random.int(8) === 0) {
      drawBox(random, planet, (x, y, z, word) => {
        planet.setWord(x, y, z, word);
        world.at(x, y, z).word = word;
      });
    }
    const isChecked = planet.time % 4 === 2;
    const before = isChecked && planet.totals();
    const unbooked = isChecked && unbookedHeat(world);
    planet.tick();
    tick(world);
    if (isChecked) expect(unbookedHeat(world)).toBe(unbooked);
    if (isChecked || planet.time % 8 === 1) expectSame(planet, world);
    if (before) expect(planet.totals()).toEqual(before);
  }
  expectSame(planet, world);
}

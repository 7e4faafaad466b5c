import { describe, expect, it } from 'vitest';
import { LAYER_CELLS } from '../../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../../sim/materials.ts';
import { Palette } from '../../../../sim/palette.ts';
import { BLOCKS, MAX_VEIN_SIZE } from '../../../../sim/terrain/ores/addresses.ts';
import { Deposit } from '../../../../sim/terrain/ores/deposit.ts';
import { type Draws, KeyedDraws } from '../../../../sim/terrain/ores/draws.ts';
import { bytes, chooseMaterials, core, drawVein, kernel, materialSet } from '../../../../sim/terrain/ores/kernel.ts';
import { compileRule } from '../../../../sim/terrain/ores/table.ts';
import { sized } from '../../sizes.ts';
import { JavaRandom } from './java-random.ts';

type Position = [x: number, y: number, z: number];

const HEIGHT = 28;
const { stone: STONE, iron_ore: ORE } = MATERIAL;
const sorted = (positions: Position[]): Position[] =>
  positions.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);

/** The blocks of a vein from (0, 20, 0) in solid stone, gathered from chunks with these corners. */
function veinBlocks(draws: Draws, size: number, corners = [0]): Position[] {
  const blocks = bytes.subarray(BLOCKS, BLOCKS + HEIGHT * LAYER_CELLS);
  const found: Position[] = [];
  chooseMaterials(materialSet([STONE]));
  drawVein(draws, size);
  for (const cornerX of corners) {
    for (const cornerZ of corners) {
      blocks.fill(STONE);
      kernel.fillVein(-cornerX, 20, -cornerZ, HEIGHT, ORE);
      for (let i = blocks.indexOf(ORE, 10 * LAYER_CELLS); i >= 0; i = blocks.indexOf(ORE, i + 1)) {
        found.push([cornerX + (i & 15), i >> 8, cornerZ + ((i >> 4) & 15)]);
      }
    }
  }
  return found;
}

/** The game's routine, block by block, in doubles. */
function plainVein(random: JavaRandom, size: number): Position[] {
  const { fround } = Math;
  const sine = (v: number, shift = 0): number =>
    fround(Math.sin((2 * Math.PI * (fround(fround(fround(v) * fround(10430.378)) + shift) & 65535)) / 65536));
  const angle = random.float() * fround(Math.PI);
  const [fromY, toY] = [18 + random.int(3), 18 + random.int(3)];
  const found = new Map<string, Position>();
  for (let k = 0; k < size; k++) {
    const t = fround(k / size);
    const out = (size / 8) * (1 - 2 * t);
    const centre = [8 + out * sine(angle), fromY + t * (toY - fromY), 8 + out * sine(angle, 16384)];
    const radius = (((1 + sine(fround(Math.PI) * t)) * random.double() * size) / 16 + 1) / 2;
    const [xs, ys, zs] = centre.map((c) =>
      Array.from({ length: 2 * radius + 2 }, (_, i) => Math.floor(c - radius) + i),
    );
    for (const x of xs) {
      for (const y of ys) {
        for (const z of zs) {
          const square = (x + 0.5 - centre[0]) ** 2 + (y + 0.5 - centre[1]) ** 2 + (z + 0.5 - centre[2]) ** 2;
          if (square < radius ** 2) found.set(`${x},${y},${z}`, [x, y, z]);
        }
      }
    }
  }
  return sorted([...found.values()]);
}

describe("fed Java's generator", () => {
  it.each([
    [1, 8, '7,18,8 7,19,8 8,18,7 8,19,7'],
    [42, 9, '7,17,8 7,18,8 8,17,7 8,18,7'],
  ])("seed %i at size %i gives the game's blocks", (seed, size, blocks) => {
    expect(sorted(veinBlocks(new JavaRandom(seed), size)).join(' ')).toBe(blocks);
  });

  it.each([
    [17, [20, 26, 20, 23, 22]],
    [33, [114, 108, 99, 98, 95]],
  ])("seeds 1 to 5 at size %i give the game's counts", (size, counts) => {
    expect([1, 2, 3, 4, 5].map((seed) => veinBlocks(new JavaRandom(seed), size).length)).toEqual(counts);
  });

  it('every size equals the plain routine, wherever chunk borders cut it', () => {
    const [ours, theirs] = [new JavaRandom(7), new JavaRandom(7)];
    for (let i = 0; i < sized(1, 4) * MAX_VEIN_SIZE; i++) {
      const size = 1 + (i % MAX_VEIN_SIZE);
      const corners = [-32, -16, 0, 16].map((corner) => corner + (i % 15));
      const expected = plainVein(theirs, size);
      expect(sorted(veinBlocks(ours, size, corners)).join(' ')).toBe(expected.join(' '));
      expect(Boolean(kernel.findCore())).toBe(expected.length > 0);
      if (expected.length > 0) expect(expected).toContainEqual([core[0], 20 + core[1], core[2]]);
    }
  });
});

it.each([
  [4, 2.0, 5],
  [7, 4.96, 10],
  [8, 5.7, 10],
  [9, 6.79, 13],
  [14, 15.24, 24],
  [17, 22.16, 37],
  [33, 112.19, 160],
])('with our own generator, size %i averages %f blocks within 2%, and never passes %i', (size, mean, most) => {
  const draws = new KeyedDraws().start(size);
  const counts = Array.from({ length: size < 14 ? 20_000 : 2000 }, () => veinBlocks(draws, size).length);
  expect(Math.abs(counts.reduce((sum, count) => sum + count) / counts.length / mean - 1)).toBeLessThan(0.02);
  expect(Math.max(...counts)).toBeLessThanOrEqual(most);
});

it('keeps the thickest veins within the reach that chunks look for them', () => {
  const draws = new KeyedDraws();
  draws.doubles = (out) => void out.fill(0.9999);
  for (let size = 3; size <= MAX_VEIN_SIZE; size++) {
    const row = compileRule({ block: 'iron_ore', size, count: 1, height: { type: 'uniform', min: 0, max: 1 } }, 'row');
    const { reach, rise } = new Deposit(row, new Palette(), []);
    const blocks = Array.from({ length: 20 }, () => veinBlocks(draws, size, [-8, 8])).flat();
    expect(blocks.length).toBeGreaterThan(0);
    expect(blocks.filter(([x, y, z]) => Math.max(Math.abs(x - 8), Math.abs(z - 8)) > reach || 20 - y > rise)).toEqual(
      [],
    );
  }
});

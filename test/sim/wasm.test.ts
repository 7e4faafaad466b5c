import { expect, it } from 'vitest';
import { Planet } from '../../sim/planet.ts';

it('goes on alike when the live region outgrows the memory that it began in', () => {
  const make = (): Planet => new Planet({ preset: 'void', size: 10, height: 16 });
  const points: [number, number][] = [0, 48, 96].map((x) => [x, x]);
  const [grown, roomy] = [make(), make()];
  roomy.focus(points);
  roomy.regenerate(0n);
  const boxes = [grown, roomy].map((planet) => {
    const box = new Uint8Array(6 * 27);
    planet.set(1, 9, 1, { material: 'water' });
    planet.tick(2);
    planet.readFields(0, 0, 0, 3, 3, 3, box);
    planet.focus(points);
    planet.focus([[0, 0]]);
    planet.tick(20);
    planet.readFields(0, 0, 0, 3, 3, 3, box);
    return box;
  });
  expect(grown.hash()).toBe(roomy.hash());
  expect(boxes[0]).toEqual(boxes[1]);
});

it('reads a box many times the size of a small planet', () => {
  const planet = new Planet({ preset: 'void', size: 1, height: 16 });
  planet.set(3, 5, 3, { material: 'glass' });
  const box = new Uint8Array(6 * 128 * 16 * 128);
  planet.readFields(0, 0, 0, 128, 16, 128, box);
  expect(box[(5 * 128 + 115) * 128 + 115]).toBe(planet.materialAt(3, 5, 3));
});

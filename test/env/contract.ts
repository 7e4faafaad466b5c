/** Parts of the contract that the quick suite and the full-size one share. */
import { expect } from 'vitest';
import { ACTION } from '../../env/body/actions.ts';
import { isOpen } from '../../env/body/movement.ts';
import type { Engine } from '../../env/engine.ts';

/** A start is sound if a body that stands still is neither hurt nor finished for so many steps. */
const GRACE_STEPS = 3;

export function expectSoundStarts(engine: Engine, seeds: number): void {
  const { planet, bodies } = engine;
  const idle = bodies.map(() => ACTION.noop);
  const unsound: number[] = [];
  for (let seed = 0; seed < seeds; seed++) {
    engine.reset(BigInt(seed));
    const health = bodies.map((body) => body.health);
    const free = bodies.every(({ x, y, z }) => isOpen(planet, x, y, z));
    for (let step = 0; step < GRACE_STEPS && !engine.done; step++) engine.step(idle);
    if (!free || bodies.some((body) => body.finished || body.health < health[body.index])) unsound.push(seed);
  }
  expect(unsound).toEqual([]);
}

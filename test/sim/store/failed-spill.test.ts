import fc from 'fast-check';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { InputError } from '../../../sim/input/errors.ts';
import { Planet } from '../../../sim/planet.ts';
import { ChunkStore } from '../../../sim/store/chunk-store.ts';
import type { PlanetState } from '../../../sim/store/planet-state.ts';
import { sized } from '../sizes.ts';

const disk = { isFull: false, isUnreadable: false, bytes: 0 };

beforeEach(() => {
  Object.assign(disk, { isFull: false, isUnreadable: false, bytes: 0 });
  ChunkStore.spill = (bytes) => {
    if (disk.isFull) throw new InputError('disk fault');
    let held: Uint8Array | undefined = bytes;
    disk.bytes += bytes.length;
    return {
      byteLength: bytes.length,
      read() {
        if (disk.isUnreadable) throw new InputError('disk fault');
        return held ?? expect.unreachable('read after it was freed');
      },
      free() {
        disk.bytes -= held?.length ?? expect.unreachable('freed twice');
        held = undefined;
      },
    };
  };
});

afterEach(() => {
  ChunkStore.spill = undefined;
});

const wide = (memoryBudget?: number): Planet => new Planet({ preset: 'void', size: 6, height: 16, memoryBudget });

function walk(planet: Planet, lap: number): void {
  for (let x = 0; x < 96; x += 24) {
    planet.focus([[x, 0]]);
    planet.set(x, 1 + (lap % 8), 0, { material: 'glass' });
  }
}

it('leaves a planet unchanged by any call that meets a fault of the disk', () => {
  const place = fc.nat(95);
  const call = fc.record({
    name: fc.constantFrom('focus', 'focus', 'set', 'set', 'tick', 'save', 'restore', 'decode', 'regenerate'),
    fault: fc.constantFrom('none', 'full', 'full', 'unreadable'),
    x: place,
    z: place,
  });
  const failed = new Set<string>();
  const property = fc.property(fc.array(call, { minLength: 40, maxLength: 40 }), (calls) => {
    const [planet, reference] = [wide(0), wide()];
    const saves = new Map<Planet, PlanetState>([planet, reference].map((each) => [each, each.save()]));
    for (const { name, fault, x, z } of calls) {
      const perform = (target: Planet): void => {
        if (name === 'focus') target.focus([[x, z]]);
        if (name === 'set') target.set(x, 5, z, { material: 'water' });
        if (name === 'tick') target.tick(1);
        if (name === 'save') saves.set(target, target.save());
        if (name === 'restore') target.restore(saves.get(target) as PlanetState);
        if (name === 'decode') target.load(target.parse(reference.encode()));
        if (name === 'regenerate') target.regenerate(BigInt(x));
      };
      Object.assign(disk, { isFull: fault === 'full', isUnreadable: fault === 'unreadable' });
      try {
        perform(planet);
        perform(reference);
      } catch (error) {
        expect((error as Error).message).toBe('disk fault');
        failed.add(name);
      }
      expect(planet.hash()).toBe(reference.hash());
    }
    disk.isUnreadable = false;
    expect(Buffer.compare(planet.encode(), reference.encode())).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: sized(3, 100) });
  // Starting afresh and restoring need no disk. A first tick does, since it focuses.
  expect([...failed].sort()).toEqual(['focus', 'set', 'tick']);
});

it.each(['save', 'snapshot'])('takes no more disk in a loop that drops each %s and never awaits', (kind) => {
  const planet = wide(0);
  const used: number[] = [];
  for (let lap = 0; lap < 12; lap++) {
    walk(planet, lap);
    if (kind === 'save') planet.save();
    else planet.load(planet.parse(planet.encode()));
    used.push(disk.bytes);
  }
  expect(used[1]).toBeGreaterThan(0);
  expect(used[11]).toBeLessThan(2 * used[1]);
  planet.close();
  expect(disk.bytes).toBe(0);
});

it('keeps a saved state whole after its planet is closed', () => {
  const [planet, other] = [wide(0), wide(0)];
  walk(planet, 0);
  const [state, bytes] = [planet.save(), planet.encode()];
  planet.close();
  other.restore(state);
  expect(Buffer.compare(other.encode(), bytes)).toBe(0);
});

it('refuses to read what a closed planet had on disk', () => {
  const planet = wide(0);
  walk(planet, 0);
  planet.close();
  expect(() => planet.get(24, 1, 0)).toThrow(/closed/);
});

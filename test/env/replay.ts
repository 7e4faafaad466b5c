/** Replays in a fresh process. `stride` is the number of steps between the hashes that are compared. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { Engine } from '../../env/core/engine.ts';
import type { Start } from './replay-process.ts';
import { hashTrail, wander } from './support.ts';

export const LARGE_SEEDS = [0n, 2n ** 32n + 7n, 2n ** 53n + 1n, 2n ** 127n + 2n ** 64n + 1n];

export function expectReplay(runs: { start: Start; trail: string[] }[], steps: number, stride: number): void {
  const script = fileURLToPath(new URL('replay-process.ts', import.meta.url));
  const input = JSON.stringify({ starts: runs.map(({ start }) => start), steps, stride });
  const output = execFileSync(process.execPath, ['--import', 'tsx', script], { input, encoding: 'utf8' });
  const trails: string[][] = JSON.parse(output);
  const firstDifferences = runs.map(({ trail }, run) => trail.findIndex((hash, i) => hash !== trails[run][i]));
  expect(firstDifferences).toEqual(runs.map(() => -1));
}

/** Hangs a tank of warm water over the first body, and lets it begin to fall. */
export function flood(engine: Engine): void {
  const [{ x, y, z }] = engine.bodies;
  const bottom = Math.min(y + 6, engine.planet.height - 3);
  for (let cell = 0; cell < 6 * 6 * 3; cell++) {
    const block = { material: 'water', celsius: 40 };
    engine.planet.set(x + (cell % 6), bottom + Math.floor(cell / 36), z + (Math.floor(cell / 6) % 6), block);
  }
  wander(engine, 9, 2n);
}

/** A used env, once reset, plays as a fresh process does, into the next unseeded episode. */
export function expectCleanResets(stride: number): void {
  const [task, steps] = ['FindWater-v1', 230];
  const engine = new Engine(task);
  const runs = LARGE_SEEDS.map((seed) => {
    engine.reset(5n);
    flood(engine);
    wander(engine, 100, 3n);
    engine.reset(seed);
    return { start: { task, seed: String(seed) }, trail: hashTrail(engine, steps, 1n, stride) };
  });
  expectReplay(runs, steps, stride);
}

/** A snapshot taken mid-flood carries on for 1,000 steps, on pocket and on earth. */
export function expectSnapshotsCarryOn(seeds: bigint[], stride: number): void {
  const steps = 1000;
  const runs = ['pocket', 'earth'].flatMap((planet) =>
    seeds.map((seed) => {
      const engine = new Engine('Sandbox-v1', { planet, maxSteps: 900 });
      engine.reset(seed);
      flood(engine);
      const start = { snapshot: Buffer.from(engine.snapshot()).toString('base64') };
      return { start, trail: hashTrail(engine, steps, 1n, stride) };
    }),
  );
  expectReplay(runs, steps, stride);
}

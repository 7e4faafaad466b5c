/** Users' files in a folder that is gone after the tests of one file. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { block, when } from '../../sim/terrain/surface/fixtures.ts';

/** The folder is also `~`. */
export function userFiles() {
  const home = mkdtempSync(join(tmpdir(), 'home-'));
  vi.stubEnv('HOME', home);
  afterAll(() => rmSync(home, { recursive: true }));
  function save(name: string, contents: string | object): string {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    const isRaw = typeof contents === 'string' || contents instanceof Uint8Array;
    writeFileSync(path, isRaw ? contents : JSON.stringify(contents));
    return path;
  }
  return { home, save };
}

/** A rule that lays `material` wherever `noise` is positive. */
export const spotted = (noise: string, material = 'clay') =>
  when({ type: 'noise_threshold', noise, min_threshold: 0, max_threshold: 9 }, block(material));

export const ORES = { ores: [{ block: 'gold_ore', size: 9, count: 9, height: { type: 'uniform', min: 2, max: 12 } }] };

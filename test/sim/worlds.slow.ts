/** The tests of terrain, the store and maps that draw samples, at their full sizes. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { useFullSizes } from './sizes.ts';

useFullSizes();

const TESTS = join(import.meta.dirname, '..');

/** Found and not listed, so that a file which moves to another suite still runs here. */
const SIZED = readdirSync(TESTS, { recursive: true, encoding: 'utf8' }).filter(
  (path) => /\.(test|long)\.ts$/.test(path) && readFileSync(join(TESTS, path), 'utf8').includes("/sizes.ts'"),
);

describe.each(SIZED)('%s', async (path) => {
  await import(/* @vite-ignore */ join(TESTS, path));
});

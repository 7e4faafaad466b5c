import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadMap } from '../../../env/node/map-files.ts';
import { draw, raise, TILESETS } from '../../sim/maps/drawings.ts';

const folder = mkdtempSync(join(tmpdir(), 'map-files-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, document: unknown): string {
  writeFileSync(join(folder, name), JSON.stringify(document));
  return join(folder, name);
}

const path = save('Map001.json', draw(['.1T']));
save('Tilesets.json', [...TILESETS, { flags: [16] }]);
save('Map001.legend.json', { regions: { 1: { goal: true } } });
const summary = (options?: Parameters<typeof loadMap>[1]) =>
  raise(loadMap(path, options)).columns.map(({ goal, solid }) => (goal ? 'goal' : solid ? 'wall' : 'open'));

test('the tilesets and the legend are found beside the map, unless declined', () => {
  expect(summary()).toEqual(['open', 'goal', 'wall']);
  expect(summary({ tilesets: null, legend: null })).toEqual(['open', 'open', 'open']);
  expect(loadMap(path).tilesets).toEqual([...TILESETS, null]);
});

test('the hook alters the map before it is raised, and not the shipped levels', () => {
  expect(summary({ onLoad: (map) => map.set(0, 0, 5, 1) })).toEqual(['goal', 'goal', 'wall']);
  const before = JSON.stringify(loadMap('sluice'));
  expect(JSON.stringify(loadMap('sluice', { onLoad: (map) => map.set(0, 0, 5, 1) }))).not.toBe(before);
  expect(JSON.stringify(loadMap('sluice'))).toBe(before);
});

test('a misspelt option is refused', () => {
  expect(() => loadMap(path, { onload() {} } as object)).toThrow('"onload"');
});

test('faults name their file', () => {
  const legend = save('bad.json', { kinds: { 16: { material: 'jade' } } });
  expect(() => loadMap(path, { legend })).toThrow(`${legend}: kinds.16: unknown material "jade"`);
  expect(() => loadMap(path, { tilesets: join(folder, 'none.json') })).toThrow(/none\.json: cannot be read/);
  expect(() => loadMap(join(folder, 'Tilesets.json'))).toThrow('not a map');
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { make } from '../../../env/env.ts';
import { readJsonFile } from '../../../env/node/json-file.ts';
import { loadMap } from '../../../env/node/map-files.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { exportToFolder, planetToExport } from '../../../experiments/cli/maps/export.ts';
import { inspectMap } from '../../../experiments/cli/maps/inspect.ts';
import { raiseMap } from '../../../sim/rpg-maker/raise.ts';
import { SAMPLES } from '../../sim/rpg-maker/drawings.ts';

const folder = mkdtempSync(join(tmpdir(), 'map-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

test("an export takes a free number, keeps the project's list, and replaces nothing unasked", () => {
  const town = { id: 1, expanded: true, name: 'Town', order: 4, parentId: 0, scrollX: 9, scrollY: 9 };
  writeFileSync(join(folder, 'MapInfos.json'), JSON.stringify([null, town]));
  const planet = planetToExport({ preset: 'void' });
  const { id, mapInfos } = exportToFolder(planet, folder, { name: 'Plain' });
  expect([id, readJsonFile(mapInfos)]).toMatchObject([2, [null, town, { id: 2, name: 'Plain', order: 5 }]]);
  expect(() => exportToFolder(planet, folder, { id: 1 })).toThrow('add --force');
  exportToFolder(planet, folder, { id: 1, name: 'New' }, true);
  expect(readJsonFile(mapInfos)).toMatchObject([null, { ...town, name: 'New' }, { id: 2 }]);
});

test('a legend whose map was deleted is not overwritten, and inspecting names the legend that was read', () => {
  writeFileSync(join(folder, 'Map003.legend.json'), '{}');
  const { id, map, legend } = exportToFolder(planetToExport({ preset: 'void' }), folder, {});
  expect(id).not.toBe(3);
  expect([readJsonFile(join(folder, 'Map003.legend.json')), inspectMap(map, {}).legend]).toEqual([{}, legend]);
});

test("an export from a snapshot shows the body's digging", () => {
  const env = make('Map-v1');
  env.reset({ seed: 0 });
  const { x, y, z } = env.engine.bodies[0];
  env.step(ACTION.dig_below);
  const snapshot = join(folder, 'dug.snapshot');
  writeFileSync(snapshot, env.snapshot());
  const copy = raiseMap(loadMap(exportToFolder(planetToExport({ snapshot }), join(folder, 'dug'), {}).map));
  expect([y - 1, y - 2].map((at) => copy.get(x, at, z).material)).toEqual(['air', 'stone']);
});

test('a file that is no snapshot is refused by name', () => {
  expect(() => planetToExport({ snapshot: 'package.json' })).toThrow(/^package\.json: .*not a snapshot/);
});

test.each(SAMPLES)('inspecting $file gives its counts, playable or not', ({ file, path }) => {
  const found = inspectMap(path, {});
  expect(found).toMatchObject(readJsonFile(path.replace('.json', '.expected.json')) as object);
  expect(found.unplayable?.includes('no ground to stand on') ?? false).toBe(file.includes('Map035'));
});

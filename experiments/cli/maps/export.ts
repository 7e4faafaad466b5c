/** Puts an exported map into a project's data folder, beside the maps that are there. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { makeParallel } from '../../../env/multi-agent.ts';
import { readJsonFile, readUserFile } from '../../../env/node/json-file.ts';
import { legendPathOf } from '../../../env/node/map-files.ts';
import { writeFiles } from '../../../env/node/write-file.ts';
import { readSnapshotConfig } from '../../../env/state/snapshot.ts';
import { InputError, parseInput } from '../../../sim/input/errors.ts';
import { Planet } from '../../../sim/planet.ts';
import { type ExportOptions, exportMap } from '../../../sim/rpg-maker/export.ts';

const infosSchema = z.array(z.looseObject({ order: z.number().optional() }).nullable());

export function planetToExport({
  preset,
  seed,
  snapshot,
}: Partial<Record<'preset' | 'seed' | 'snapshot', string>>): Planet {
  if (snapshot === undefined) return new Planet({ preset, seed } as ConstructorParameters<typeof Planet>[0]);
  const bytes = readUserFile(snapshot);
  try {
    const { task, options } = readSnapshotConfig(bytes);
    const env = makeParallel(task, options);
    env.restore(bytes);
    return env.planet;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${snapshot}: ${error.message}`) : error;
  }
}

/** Writes a list as the editor does: one entry a line. */
const asLines = (entries: readonly unknown[]): string =>
  `[\n${Array.from(entries, (entry) => JSON.stringify(entry ?? null)).join(',\n')}\n]`;

export function exportToFolder(planet: Planet, folder: string, options: ExportOptions, force = false) {
  const mapInfos = join(folder, 'MapInfos.json');
  const infos = existsSync(mapInfos) ? parseInput(infosSchema, readJsonFile(mapInfos), mapInfos) : [null];
  const pathOf = (id: number): string => join(folder, `Map${String(id).padStart(3, '0')}.json`);
  const isTaken = (id: number): boolean =>
    Boolean(infos[id]) || [pathOf(id), legendPathOf(pathOf(id))].some(existsSync);
  let free = 1;
  while (isTaken(free)) free++;

  const { map, legend, info } = exportMap(planet, { ...options, id: options.id ?? free });
  const path = pathOf(info.id);
  if (isTaken(info.id) && !force) {
    throw new InputError(`${path}: map ${info.id} exists; leave out --id to take a free number, or add --force`);
  }
  // A map that is replaced keeps its place in the editor's tree.
  const order = 1 + infos.reduce((last, entry) => Math.max(last, entry?.order ?? 0), 0);
  infos[info.id] = { ...info, order, ...infos[info.id], name: info.name };

  const { areas = [], ...tables } = legend;
  writeFiles([
    { path, contents: JSON.stringify(map) },
    { path: legendPathOf(path), contents: `${JSON.stringify(tables).slice(0, -1)},\n"areas":${asLines(areas)}}\n` },
    // The list comes last, so that it never names a map that is not there.
    { path: mapInfos, contents: asLines(infos) },
  ]);
  return { id: info.id, map: path, legend: legendPathOf(path), mapInfos };
}

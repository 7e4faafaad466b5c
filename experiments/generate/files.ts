/** Reads the files that reshape a planet. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { readJsonFile } from '../../env/node/json-file.ts';
import { InputError } from '../../sim/errors.ts';

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The noise files under a folder, by id. Without a `namespace`, each subfolder is one. */
function readNoiseFolder(folder: string, namespace?: string): [string, unknown][] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json') && !basename(file).startsWith('.'))
    .sort()
    .map((file) => {
      const parts = file.slice(0, -'.json'.length).split(sep);
      const prefix = namespace ?? (parts.length > 1 ? parts.shift() : 'minecraft');
      return [`${prefix}:${parts.join('/')}`, readJsonFile(join(folder, file))];
    });
}

/** A data pack keeps noises in data/NAMESPACE/worldgen/noise, for any number of namespaces. */
function readNoisesAt(folder: string): [string, unknown][] {
  const parent = dirname(folder);
  if (basename(parent) !== 'worldgen') return isFolder(folder) ? readNoiseFolder(folder) : [];
  const data = dirname(dirname(parent));
  return readdirSync(data)
    .sort()
    .flatMap((namespace) => {
      const noises = join(data, namespace, 'worldgen', 'noise');
      return isFolder(noises) ? readNoiseFolder(noises, namespace) : [];
    });
}

/** `given` is a folder of noise files, or one file that maps ids to parameters. The default lies beside the rule. */
export function readNoises(rulePath: string | undefined, given: string | undefined): unknown {
  if (given !== undefined) {
    if (rulePath === undefined) throw new InputError('--noises holds the parameters of a rule; add --surface-rule');
    return isFolder(given) ? Object.fromEntries(readNoisesAt(resolve(given))) : readJsonFile(given);
  }
  if (rulePath === undefined) return undefined;
  const folder = dirname(resolve(rulePath));
  const isInPack = ['noise_settings', 'surface_rule'].includes(basename(folder));
  return Object.fromEntries(readNoisesAt(join(isInPack ? dirname(folder) : folder, 'noise')));
}

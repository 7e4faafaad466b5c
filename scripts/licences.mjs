import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Packages that another carries inside its own files, with no copy of their licences. They are development dependencies,
 * or those of one, only for these texts.
 */
const CARRIED = {
  'node_modules/@modelcontextprotocol/server': [
    'ajv',
    'ajv-formats',
    'content-type',
    'fast-deep-equal',
    'fast-uri',
    'json-schema-traverse',
  ],
};

/** The licence files of this package and of every one that went into an esbuild bundle. */
export function licencesOf(metafile) {
  // What a package switches off for browsers is listed too, but not bundled.
  const bundled = Object.keys(metafile.inputs).filter((path) => !path.startsWith('(disabled):'));
  const packages = bundled.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const carried = packages.flatMap((folder) => CARRIED[folder] ?? []).map((name) => `node_modules/${name}`);
  return [...new Set(['.', ...packages, ...carried])].flatMap((folder) => {
    const owner = folder === '.' ? 'microplanet' : folder.split('node_modules/').at(-1);
    const named = (pattern) => readdirSync(folder).filter((entry) => pattern.test(entry));
    // A package with no licence file states its terms in its README, or in comments that the bundle keeps.
    const files = [named(/^licen[cs]e/i), named(/^readme/i)].find((found) => found.length > 0) ?? [];
    return files.map((file) => ({ owner, file, path: join(folder, file) }));
  });
}

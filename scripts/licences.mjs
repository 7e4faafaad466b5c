import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The licence files of this package and of every one that went into an esbuild bundle. */
export function licencesOf(metafile) {
  // What a package switches off for browsers is listed too, but not bundled.
  const bundled = Object.keys(metafile.inputs).filter((path) => !path.startsWith('(disabled):'));
  const packages = bundled.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(['.', ...packages])].flatMap((folder) => {
    const owner = folder === '.' ? 'microplanet' : folder.split('node_modules/').at(-1);
    const named = (pattern) => readdirSync(folder).filter((entry) => pattern.test(entry));
    // A package with no licence file states its terms in its README, or in comments that the bundle keeps.
    const files = [named(/^licen[cs]e/i), named(/^readme/i)].find((found) => found.length > 0) ?? [];
    return files.map((file) => ({ owner, file, path: join(folder, file) }));
  });
}

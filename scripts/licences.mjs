import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The licence files of this package and of every one that went into an esbuild bundle. */
export function licencesOf(metafile) {
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(['.', ...packages])].flatMap((folder) => {
    const owner = folder === '.' ? 'microplanet' : folder.split('node_modules/').at(-1);
    const files = readdirSync(folder).filter((entry) => /^licen[cs]e/i.test(entry));
    return files.map((file) => ({ owner, file, path: join(folder, file) }));
  });
}

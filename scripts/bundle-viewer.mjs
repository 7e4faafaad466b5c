// Bundles the viewer's page and worker into dist/viewer, so that an installed package needs no three.js.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from './licences.mjs';
import './shell.mjs';

const SOURCE = 'experiments/viewer';
const OUT = 'dist/viewer';

rmSync(OUT, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: {
    page: `${SOURCE}/page/main.ts`,
    worker: `${SOURCE}/worker/main.ts`,
    style: `${SOURCE}/page/style.css`,
  },
  outdir: OUT,
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  legalComments: 'eof',
  metafile: true,
  logLevel: 'error',
});
cpSync(`${SOURCE}/page/index.html`, join(OUT, 'index.html'));

const notices = licencesOf(metafile).map(({ owner, path }) => `${owner}\n\n${readFileSync(path, 'utf8')}`);
writeFileSync(join(OUT, 'licenses.txt'), notices.join('\n\n'));

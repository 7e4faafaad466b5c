// Brings node_modules and the build up to date. With nothing changed it does nothing.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSetup, SETUP_STREAMS, whenChanged } from './shell.mjs';

const SOURCE_FOLDERS = ['sim', 'env', 'bridge', 'agents', 'experiments', 'scripts'];
const NOT_SOURCE = /\.generated\.ts$|^bridge.python/;

function sourceFiles() {
  const nested = SOURCE_FOLDERS.filter(existsSync).flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  return [...readdirSync('.'), ...nested].filter(
    (path) => /\.(ts|mjs|json|html|css)$/.test(path) && !NOT_SOURCE.test(path),
  );
}

whenChanged('node_modules/.installed', [readFileSync('package-lock.json')], () => {
  // `ci` would empty an existing folder, and with it any addon that was built there.
  const line = `npm ${existsSync('node_modules') ? 'install' : 'ci'} --ignore-scripts --include=dev`;
  // No library is installed yet, and a shell finds npm on every system.
  const { status } = spawnSync(line, { shell: true, ...SETUP_STREAMS });
  if (status !== 0) process.exit(status ?? 1);
});

const sources = sourceFiles().flatMap((path) => [path, readFileSync(path)]);
whenChanged('dist/.built', sources, () => {
  console.error('Building...');
  runSetup(process.execPath, ['scripts/build.mjs']);
});

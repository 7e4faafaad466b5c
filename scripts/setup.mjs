// Brings node_modules and the build up to date. With nothing changed it does nothing.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSetup, whenChanged } from './shell.mjs';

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
  runSetup('npm', [existsSync('node_modules') ? 'install' : 'ci', '--ignore-scripts', '--include=dev']);
});

const sources = sourceFiles().flatMap((path) => [path, readFileSync(path)]);
whenChanged('dist/.built', sources, () => {
  console.error('Building...');
  runSetup(process.execPath, ['scripts/build.mjs']);
});

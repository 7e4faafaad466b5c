import { existsSync, readFileSync } from 'node:fs';
import { runSetup, whenChanged } from './shell.mjs';

/** Modules are compiled when first imported, since most of a large library never is. */
export function pipInstall(python, args) {
  runSetup(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', '--disable-pip-version-check', ...args]);
}

/** Brings a virtual environment up to date with a requirements file, and returns the path of its Python. */
export function preparePython(folder, requirements) {
  const python = `${folder}/bin/python`;
  const inputs = [requirements, 'bridge/python/pyproject.toml'].map((path) => readFileSync(path));
  whenChanged(`${folder}/.installed`, inputs, () => {
    console.error(`Installing ${requirements} in ${folder}...`);
    if (!existsSync(python)) runSetup(process.env.PYTHON ?? 'python3', ['-m', 'venv', folder]);
    pipInstall(python, ['-r', requirements]);
  });
  return python;
}

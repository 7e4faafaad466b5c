import { existsSync, readFileSync } from 'node:fs';
import { runSetup, whenChanged } from './shell.mjs';

/** Brings a virtual environment up to date with a requirements file, and returns the path of its Python. */
export function preparePython(folder, requirements) {
  const python = `${folder}/bin/python`;
  const inputs = [requirements, 'bridge/python/pyproject.toml'].map((path) => readFileSync(path));
  whenChanged(`${folder}/.installed`, inputs, () => {
    console.error(`Installing ${requirements} in ${folder}...`);
    if (!existsSync(python)) runSetup(process.env.PYTHON ?? 'python3', ['-m', 'venv', folder]);
    runSetup(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', requirements]);
  });
  return python;
}

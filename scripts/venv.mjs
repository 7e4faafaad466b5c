import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSetup, whenChanged } from './shell.mjs';

const [SYSTEM_PYTHON, VENV_PYTHON] =
  process.platform === 'win32' ? ['python', 'Scripts/python.exe'] : ['python3', 'bin/python'];

/** Modules are compiled when first imported, since most of a large library never is. */
export function pipInstall(python, args) {
  runSetup(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', '--disable-pip-version-check', ...args]);
}

/** Brings a virtual environment up to date with a requirements file, and returns the path of its Python. */
export function preparePython(folder, requirements) {
  const python = join(folder, VENV_PYTHON);
  const inputs = [requirements, 'bridge/python/pyproject.toml'].map((path) => readFileSync(path));
  whenChanged(`${folder}/.installed`, inputs, () => {
    console.error(`Installing ${requirements} in ${folder}...`);
    if (!existsSync(python)) runSetup(process.env.PYTHON ?? SYSTEM_PYTHON, ['-m', 'venv', folder]);
    pipInstall(python, ['-r', requirements]);
  });
  return python;
}

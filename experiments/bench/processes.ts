/** Each case has a process of its own, so that none inherits another's compiled code or garbage. */

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { locate } from '../../env/node/locate.ts';
import { InputError } from '../../sim/input/errors.ts';
import { CASES } from './cases.ts';
import type { Clock, Figure } from './measure.ts';

const VENV = '.venv-bench';
const [SYSTEM_PYTHON, VENV_PYTHON] =
  process.platform === 'win32' ? ['python', 'Scripts/python.exe'] : ['python3', 'bin/python'];
const KEPT_ERROR_CHARACTERS = 4000;

const inPackage = (path: string): string => fileURLToPath(new URL(path, locate('microplanet/package.json')));

export interface CaseProcess {
  round(seconds: number, clock: Clock): Promise<Figure[]>;
  close(): Promise<void>;
}

/** Installs what the cases need in a virtual environment in the current folder, and returns its Python. */
export function preparePython(names: readonly string[]): string {
  const requirements = new Set(
    names.flatMap((name) => ('requirements' in CASES[name] ? CASES[name].requirements : [])),
  );
  const python = resolve(VENV, VENV_PYTHON);
  const run = (command: string, ...args: string[]): void => {
    if (spawnSync(command, args, { stdio: ['ignore', process.stderr, process.stderr] }).status === 0) return;
    throw new InputError(
      `"${command} ${args.join(' ')}" failed; pass --python with a Python that has ${[...requirements].join(', ')}`,
    );
  };
  if (requirements.size === 0) return python;
  console.error(`Making sure that ${VENV} has ${[...requirements].join(', ')}...`);
  if (!existsSync(python)) run(SYSTEM_PYTHON, '-m', 'venv', VENV);
  run(python, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...requirements);
  return python;
}

function spawnCase(name: string, python: string) {
  if ('load' in CASES[name]) {
    return spawn(process.execPath, ['--expose-gc', inPackage('dist/experiments/bench/runner.js'), name]);
  }
  const PYTHONPATH = [inPackage('bridge/python'), process.env.PYTHONPATH ?? []].flat().join(delimiter);
  return spawn(python, [inPackage('experiments/bench/runner.py'), name.replace('-', '_')], {
    env: { ...process.env, PYTHONPATH },
  });
}

export function startCase(name: string, python: string): CaseProcess {
  const definition = CASES[name];
  const child = spawnCase(name, python);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  let errors = '';
  const note = (text: unknown): void => {
    errors = `${errors}${text}`.slice(-KEPT_ERROR_CHARACTERS);
  };
  child.stderr.on('data', note);
  // A process that is gone shows as the end of its answers.
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').catch(note);

  const ask = async (seconds: number, clock: Clock): Promise<string> => {
    child.stdin.write(`${JSON.stringify({ seconds, clock })}\n`);
    const { done, value } = await answers.next();
    if (!done) return value;
    await ended;
    if ('load' in definition) throw new Error(errors.match(/^\w*Error\b.*/m)?.[0] ?? errors);
    const cause = errors.trim().split('\n').at(-1);
    throw new Error(`${cause} (under ${python}, which needs ${definition.requirements.join(', ')})`);
  };
  return {
    async round(seconds, clock) {
      if ('load' in definition) return JSON.parse(await ask(seconds, clock));
      const value = Number(await ask(seconds, definition.wallClock ? 'wall' : clock));
      return [{ key: name, value, unit: 'steps/s', ...definition.figure }];
    },
    async close() {
      child.stdin.end();
      await ended;
    },
  };
}

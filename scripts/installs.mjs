// Installs both packages outside the checkout, in each way that a user can, and runs them there with no compiler.
// The installs from git and from a clone take the last commit, and the others the working tree.
import './setup.mjs';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from './shell.mjs';
import { preparePython } from './venv.mjs';

const SAMPLES = 'test/install';
const REPOSITORY = `git+${pathToFileURL(process.cwd())}`;
const TSC = resolve('node_modules/.bin/tsc');
const TSC_FLAGS = '--strict --module nodenext --target es2023 --types node'.split(' ');
const PYTHON = resolve(preparePython('.venv', 'bridge/python/requirements-dev.txt'));

const scratch = mkdtempSync(join(tmpdir(), 'microplanet-installs-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

function newFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** An environment in which only these programs can be found, and none of the settings of the `npm run` around us. */
function withOnly(...programs) {
  const PATH = newFolder(programs.join('-'));
  for (const name of programs) {
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(PATH, name));
  }
  const kept = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name));
  return { ...Object.fromEntries(kept), PATH };
}

// The last three are for git's own scripts.
const building = withOnly('node', 'npm', 'npx', 'git', 'sh', 'basename', 'sed', 'uname');
const running = withOnly('node');

function userFolder(name) {
  console.log(`\n== ${name}`);
  const cwd = newFolder(name);
  cpSync(SAMPLES, cwd, { recursive: true });
  return cwd;
}

const checkMcp = (command, options) =>
  run(process.execPath, [resolve('test/agents/llm/win-by-mcp.mjs'), ...command], options);

function checkNpm(name, source) {
  const cwd = userFolder(name);
  // The optional native backend stays unbuilt, as it does on any machine where its download fails.
  const allowScripts = { '@tensorflow/tfjs-node': false };
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, type: 'module', allowScripts }));
  const quietly = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
  run('npm', ['install', ...quietly, source, '@types/node@20'], { cwd, env: building });
  const here = { cwd, env: running };
  run(TSC, [...TSC_FLAGS, 'play.ts', 'learn.ts'], here);
  for (const program of ['play.js', 'learn.js']) run('node', [program], here);
  const microplanet = (line) => run('node_modules/.bin/microplanet', line.split(' '), here);
  microplanet('run FindWater-v1 --agent scripted --episodes 2 --record run.json');
  microplanet('replay run.json');
  checkMcp(['node_modules/.bin/microplanet'], here);
}

function checkPip(name, source, env) {
  const cwd = userFolder(name);
  const python = join(cwd, 'venv/bin/python');
  run(PYTHON, ['-m', 'venv', '--without-pip', join(cwd, 'venv')]);
  run(PYTHON, ['-m', 'pip', '--python', python, 'install', '--quiet', '--no-compile', source], { cwd, env });
  const here = { cwd, env: running };
  run(PYTHON, ['-m', 'mypy', '--strict', `--python-executable=${python}`, 'play.py'], here);
  run(python, ['play.py'], here);
  run(python, ['-m', 'microplanet', 'replay', 'run.json'], here);
  checkMcp([python, '-m', 'microplanet'], here);
}

/** Runs a command whose last argument is the folder for its one file. */
function built(name, command, args) {
  const folder = newFolder(name);
  run(command, [...args, folder], { env: building });
  return join(folder, readdirSync(folder)[0]);
}

function freshClone() {
  const folder = newFolder('clone');
  run('git', ['clone', '--quiet', '.', folder]);
  return folder;
}

const CHECKS = {
  'npm-pack': (name) => checkNpm(name, built('tarball', 'npm', ['pack', '--loglevel=warn', '--pack-destination'])),
  'npm-path': (name) => checkNpm(name, freshClone()),
  'npm-git': (name) => checkNpm(name, REPOSITORY),
  'pip-wheel': (name) =>
    checkPip(name, built('wheel', PYTHON, ['-m', 'pip', 'wheel', '-q', '--no-deps', './bridge/python', '-w']), running),
  'pip-git': (name) => checkPip(name, `${REPOSITORY}#subdirectory=bridge/python`, building),
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
for (const name of chosen) CHECKS[name](name);
console.log(`\ninstalls: ${chosen.length} passed, 0 failed`);

// The formatters' checks, the linters and the type checkers, for both languages.
import './setup.mjs';
import { run } from './shell.mjs';
import { preparePython } from './venv.mjs';

const python = preparePython('.venv', 'bridge/python/requirements-dev.txt');
run('npx', ['biome', 'ci', '--error-on-warnings', '.']);
run('npx', ['tsc', '--noEmit']);
run(python, ['-m', 'ruff', 'format', '--check', '.']);
run(python, ['-m', 'ruff', 'check', '.']);
// These two need PyTorch, so `npm run test:ecosystem` checks them.
run(python, ['-m', 'mypy', '--strict', '--exclude=sb3.py', '--exclude=/torch/', 'bridge/python/microplanet']);

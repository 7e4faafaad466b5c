// Tests the Python package, installed from its wheel, against the real RL libraries and the oldest Gymnasium.
import './setup.mjs';
import { run, runSetup } from './shell.mjs';
import { preparePython } from './venv.mjs';

const AGAIN_ON_OLDEST = ['test_env.py', 'test_vector.py'].map((file) => `test/bridge/python/${file}`);

const python = preparePython('.venv-ecosystem', 'bridge/python/requirements-ecosystem.txt');
runSetup(python, ['-m', 'pip', 'install', '--quiet', '--force-reinstall', '--no-deps', './bridge/python']);
run(python, ['-m', 'mypy', '--strict', '--cache-dir=.venv-ecosystem/mypy', 'bridge/python/microplanet']);
run(python, ['-m', 'pytest', 'test/bridge/ecosystem', ...AGAIN_ON_OLDEST]);

// Runs the Python of .venv, which has the package and its development tools, with the arguments given.
import { run } from './shell.mjs';
import { preparePython } from './venv.mjs';

run(preparePython('.venv', 'bridge/python/requirements-dev.txt'), process.argv.slice(2));

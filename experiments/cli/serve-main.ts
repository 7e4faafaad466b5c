/** The `microplanet` command as the Python package carries it: the server, and none of the rest. */
import { runProgram } from './program.ts';
import serve from './serve.ts';

await runProgram([serve]);

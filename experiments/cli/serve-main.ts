/** The `microplanet` command as the Python package carries it: the server, and a check of recordings. */
import { runProgram } from './program.ts';
import replay from './replay.ts';
import serve from './serve.ts';

await runProgram([serve, replay]);

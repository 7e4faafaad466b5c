/** The `microplanet` command as the Python package carries it: the server, a check of recordings, and its reader of data packs. */
import { runProgram } from './program.ts';
import readPlanet from './read-planet.ts';
import replay from './replay.ts';
import serve from './serve.ts';

await runProgram([serve, replay, readPlanet]);

/** The `microplanet` command as the Python package carries it: what Python itself runs, `replay`, and the commands for language models. */
import hostTools from './host-tools.ts';
import mcp from './mcp.ts';
import { runProgram } from './program.ts';
import readPlanet from './read-planet.ts';
import replay from './replay.ts';
import serve from './serve.ts';
import transcripts from './transcripts.ts';

await runProgram([serve, replay, mcp, transcripts, readPlanet, hostTools]);

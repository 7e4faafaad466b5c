import { text } from 'node:stream/consumers';
import type { CommandModule } from 'yargs';
import { readPlanetFiles } from '../../env/node/option-files.ts';
import { parseJson } from '../../sim/input/json.ts';

/**
 * For the Python package, so that it finds a rule and its noises as TypeScript does: takes `task` and `planet` as JSON on
 * standard input, and prints the planet's options with contents in place of paths. It is not listed in the help.
 */
export default {
  command: 'read-planet',
  describe: false,
  async handler() {
    const { task, planet } = parseJson(await text(process.stdin), 'planet') as Record<string, unknown>;
    console.log(JSON.stringify(readPlanetFiles(planet, task)));
  },
} satisfies CommandModule;

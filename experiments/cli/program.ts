import { createRequire } from 'node:module';
import yargs, { type CommandModule } from 'yargs';
import { hideBin } from 'yargs/helpers';
import { spillToFile } from '../../env/node/spill-file.ts';
import { InputError } from '../../sim/input/errors.ts';
import { ChunkStore } from '../../sim/store/chunk-store.ts';
import { surviveAsJob } from './signals.ts';
import { lowerBooleans, PARSER_SETTINGS, respell, tidyFlags } from './typed.ts';

/** Runs the command that the arguments name. Bad input ends in one message, with no stack. */
export async function runProgram(commands: readonly object[]): Promise<void> {
  surviveAsJob();
  ChunkStore.spill = spillToFile;

  try {
    const words = hideBin(process.argv).map(respell);
    await yargs(lowerBooleans(words))
      .parserConfiguration(PARSER_SETTINGS)
      .middleware(tidyFlags(words), true)
      .scriptName('microplanet')
      .version(createRequire(import.meta.url)('microplanet/package.json').version)
      .command(commands as CommandModule[])
      .demandCommand(1, 'name a command')
      .recommendCommands()
      .updateStrings({ 'Implications failed:': 'the first flag needs the second:' })
      .strict()
      .wrap(Math.min(120, process.stdout.columns ?? 120))
      .fail((message, error) => {
        if (error && error.name !== 'YError') throw error;
        throw new InputError(`${(message ?? error.message).replace(/\s+/g, ' ')}; see microplanet --help`);
      })
      .parseAsync();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`microplanet: ${error.message}`);
    process.exitCode = 1;
  }
}

#!/usr/bin/env node
/** The `microplanet` command. Each handler imports what is heavy, so that the others start quickly. */
import { createRequire } from 'node:module';
import yargs, { type CommandModule } from 'yargs';
import { hideBin } from 'yargs/helpers';
import { spillToFile } from '../../env/node/spill-file.ts';
import { InputError } from '../../sim/errors.ts';
import { ChunkStore } from '../../sim/store/chunk-store.ts';
import audit from './audit.ts';
import bench from './bench.ts';
import evaluate from './eval.ts';
import generate from './generate.ts';
import map from './map.ts';
import run from './run.ts';
import serve from './serve.ts';
import tasks from './tasks.ts';

// biome-ignore format: one command a line
const COMMANDS = [
  tasks,
  run,
  evaluate,
  audit,
  serve,
  bench,
  generate,
  map,
];

ChunkStore.spill = spillToFile;

try {
  await yargs(hideBin(process.argv))
    .scriptName('microplanet')
    .version(createRequire(import.meta.url)('microplanet/package.json').version)
    .command(COMMANDS as unknown as CommandModule[])
    .demandCommand(1, 'name a command')
    .recommendCommands()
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

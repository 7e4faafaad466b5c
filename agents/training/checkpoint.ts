/** A checkpoint holds all that training remembers, so that a resumed run goes on as if it had never stopped. */
import { join } from 'node:path';
import { z } from 'zod';
import { readUserFile } from '../../env/node/json-file.ts';
import { type FileToWrite, writeFiles } from '../../env/node/write-file.ts';
import { InputError } from '../../sim/input/errors.ts';
import type { Random } from '../../sim/random.ts';
import type { Envs, Learner } from '../learners/learner.ts';
import { type Arrays, copyArrays, decodeArchive, encodeArchive } from '../models/archive.ts';
import { arraysOf, checkShape, encodePolicy, inputShapeSchema } from '../models/trained.ts';
import { firstDifference, type TrainConfig } from './config.ts';
import { FILES } from './run-folder.ts';

export interface Training {
  config: TrainConfig;
  envs: Envs;
  learner: Learner;
  random: Random;
}

const noteSchema = z.object({ config: z.unknown(), input: inputShapeSchema });

const stateOf = ({ envs, learner, random }: Training): Arrays => ({
  ...arraysOf(learner),
  ...learner.state,
  ...envs.state,
  random: random.state,
});

/** The checkpoint, and the policy of the same step. */
export async function checkpointFiles(folder: string, training: Training): Promise<FileToWrite[]> {
  const { config, envs, learner } = training;
  const snapshots = (await envs.snapshot()).map((snapshot, env) => [`env${env}`, snapshot]);
  const arrays = { ...stateOf(training), ...Object.fromEntries(snapshots) };
  const note = { config, input: learner.inputs.shape };
  const about = { task: config.task, agent: config.agent, steps: envs.steps, options: config.env };
  return [
    { path: join(folder, FILES.checkpoint), contents: encodeArchive('checkpoint', note, arrays) },
    { path: join(folder, FILES.policy), contents: encodePolicy(learner, about) },
  ];
}

export const saveCheckpoint = async (folder: string, training: Training): Promise<void> =>
  writeFiles(await checkpointFiles(folder, training));

export async function loadCheckpoint(folder: string, training: Training): Promise<void> {
  const { config, envs } = training;
  const path = join(folder, FILES.checkpoint);
  const { note, arrays } = decodeArchive('checkpoint', noteSchema, readUserFile(path), path);
  checkShape(note.input, envs.description, path);
  const difference = firstDifference(note.config, config);
  if (difference) throw new InputError(`${path}: it was trained with ${difference}; resume with the same config`);
  copyArrays(arrays, stateOf(training), path);
  await envs.restore(Array.from({ length: envs.count }, (_, env) => arrays[`env${env}`] as Uint8Array));
}

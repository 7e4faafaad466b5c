import { z } from 'zod';
import { readUserFile } from '../env/node/json-file.ts';
import { parseInput } from '../sim/input/errors.ts';
import type { Encoder } from './models/encoder.ts';
import type { TrainedPolicy } from './policy.ts';
import { encoderSchema } from './training/request.ts';
import { policyFileOf } from './training/run-folder.ts';

export interface LoadOptions {
  /** Your own encoder, if the run had one. */
  encoder?: Encoder;
  /** The backend on which it plays. The default, wasm, gives the same episodes on every machine. */
  backend?: 'native' | 'wasm';
}

const optionsSchema = z.strictObject({
  encoder: encoderSchema.optional(),
  backend: z.enum(['native', 'wasm']).optional(),
});

/** `name` is what errors call the file. */
export async function openPolicy(file: Uint8Array, name: string, options: LoadOptions): Promise<TrainedPolicy> {
  const { withBackend } = await import('./models/backend.ts');
  const { policyOf } = await import('./models/trained.ts');
  const { encoder, backend = 'wasm' } = options;
  return withBackend(backend, ({ id }) => policyOf(file, name, { encoder, backend: id }));
}

/** Loads the policy of a run, from its folder or from its `policy.safetensors`. */
export async function loadPolicy(path: string, options: LoadOptions = {}): Promise<TrainedPolicy> {
  parseInput(optionsSchema, options, 'loadPolicy');
  const file = policyFileOf(parseInput(z.string(), path, 'loadPolicy'));
  return openPolicy(readUserFile(file), file, options);
}

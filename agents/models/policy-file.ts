/** A run's `policy.safetensors`: a model's arrays, and a note of what it is. Reading one needs no TensorFlow.js. */
import { z } from 'zod';
import type { Description } from '../../env/core/description.ts';
import { InputError } from '../../sim/input/errors.ts';
import { hiddenSchema, MEMORIES } from '../learners/options.ts';
import { type Arrays, decodeArchive, encodeArchive } from './archive.ts';
import { CONVOLUTION, LINEAR, type WeightSpec } from './encoder.ts';
import { type InputShape, inputShapeOf } from './rows.ts';
import { turningSchema } from './turning.ts';

const size = z.int().min(1);
export const inputShapeSchema = z.object({
  window: z.tuple([size, size, size]).optional(),
  vector: size,
  turning: turningSchema.optional(),
});

/** The encoder of a run or a policy of version 1, which names none. */
export const formerEncoder = (readsWindow: boolean): string => (readsWindow ? CONVOLUTION : LINEAR);

const architectureSchema = z
  .object({
    input: inputShapeSchema,
    encoder: z.string().optional(),
    hidden: hiddenSchema,
    memory: z.enum(MEMORIES).default('none'),
    outputs: size,
  })
  .refine(({ memory, hidden }) => memory === 'none' || hidden.length > 0, 'memory needs a hidden layer')
  .transform((stored) => ({ ...stored, encoder: stored.encoder ?? formerEncoder(stored.input.window !== undefined) }));
export type Architecture = z.output<typeof architectureSchema>;

const noteSchema = z.object({
  task: z.union([z.string(), z.array(z.string())]),
  agent: z.enum(['ppo', 'dqn']),
  steps: z.int(),
  /** The env options of its training. */
  options: z.record(z.string(), z.unknown()),
  architecture: architectureSchema,
});
export type PolicyNote = z.output<typeof noteSchema>;

export function encodePolicy(note: PolicyNote, arrays: Arrays, specs: Record<string, WeightSpec>): Uint8Array {
  const shapes = Object.entries(specs).map(([name, { shape }]) => [name, shape]);
  return encodeArchive('policy', note, arrays, Object.fromEntries(shapes));
}

/** `name` is what errors call the file. */
export const decodePolicy = (file: Uint8Array, name: string) => decodeArchive('policy', noteSchema, file, name);

const spell = ({ window, vector }: InputShape): string =>
  window ? `a window of ${window.join(' x ')} and ${vector} values` : `${vector} flat values`;

export function checkShape(trained: InputShape, description: Description, name: string): void {
  const [needed, given] = [spell(trained), spell(inputShapeOf(description))];
  if (needed === given) return;
  throw new InputError(
    `${name}: it is for another observation shape: it reads ${needed}, and this env gives ${given}; ` +
      'use the observation and the window of its training',
  );
}

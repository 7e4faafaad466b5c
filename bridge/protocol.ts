/** The messages that a client may send. docs/protocol.md says what each does and returns. */
import { z } from 'zod';
import { type Fault, InputError } from '../sim/input/errors.ts';

export const PROTOCOL_VERSION = 2;
/** Each version only adds to the one before, so the server speaks all from this one on. */
export const OLDEST_PROTOCOL_VERSION = 1;
/** How many requests a client may have unanswered. */
export const MAX_IN_FLIGHT = 16;
/** The most blocks in one box, and in the boxes of all the envs that one message is for. */
const MAX_BOX_BLOCKS = 1 << 22;
export const MAX_BATCH_BLOCKS = 1 << 25;
/** The most ticks of each world that one message asks for. */
const MAX_TICKS = 10_000;
/** The most pixels that one message draws. */
export const MAX_PIXELS = 1 << 25;
/** Parsing takes more than linear time, and other clients wait meanwhile. */
const MAX_SEED_DIGITS = 4000;

export type ErrorCode = 'input' | 'protocol' | 'limit' | 'internal';

/** The `error` of a reply. */
export interface ErrorReply {
  code: ErrorCode;
  message: string;
  fault?: Fault;
}

/** A request that was turned down for something other than a bad value. */
export class Refusal extends InputError {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

const seed = z.union([z.int().min(0), z.string().max(MAX_SEED_DIGITS).regex(/^\d+$/)], {
  error: `a seed is a non-negative integer; above 2^53, send it as a string of at most ${MAX_SEED_DIGITS} digits`,
});
const envOptions = z
  .record(z.string(), z.unknown())
  .refine(
    ({ worldSeed, stream }) =>
      [worldSeed, stream].every((text) => typeof text !== 'string' || text.length <= MAX_SEED_DIGITS),
    `worldSeed and stream have at most ${MAX_SEED_DIGITS} digits`,
  );
/** One object for every env that the request is for, or for a batch an entry for each. */
const episodeOptions = z.union([envOptions, z.array(envOptions.nullable())], {
  error: 'expected an object of options, or for a batch a list with an object or null for each env',
});
const env = z.int();
const count = z.int().min(0);
/** The members of a batch that a request is for; all of them if left out. */
const envs = z.array(z.int()).optional();
const position = z.tuple([z.int32(), z.int32(), z.int32()]);
const side = z.int().min(1);
const size = z
  .tuple([side, side, side])
  .refine(([x, y, z]) => x * y * z <= MAX_BOX_BLOCKS, `a box holds at most ${MAX_BOX_BLOCKS} blocks; split it`);

/** One corner for every env that the request is for, or a list with one for each. */
const boxes = {
  origin: position.optional(),
  origins: z.array(position).optional(),
  size,
  packed: z.boolean().default(false),
};

const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ id: z.int().min(0), type: z.literal(type), ...shape });

const anyRequest = z.discriminatedUnion('type', [
  // Loose, so that a client of any later version is told about the mismatch.
  message('hello', { version: z.int(), token: z.string().optional() }).loose(),
  message('make', {
    task: z.union([z.string(), z.array(z.string())], { error: 'expected the id of a task, or a list of them' }),
    options: envOptions.default({}),
    /** The client uses a result for all rows only if it has asked for no other since, so that frame can be reused. */
    lockstep: z.boolean().default(false),
    batch: z
      .strictObject({
        numEnvs: z.int().min(1),
        threads: z.int().min(0).optional(),
        autoreset: z.enum(['next-step', 'same-step', 'disabled']).optional(),
        parallel: z.boolean().optional(),
      })
      .optional(),
  }),
  message('puzzle', {
    call: z.enum(['sample', 'mutate', 'certify', 'id']),
    puzzle: z.unknown().optional(),
    options: z.looseObject({ seed: seed.optional() }).optional(),
  }),
  message('reset', {
    env,
    envs,
    seed: seed.optional(),
    seeds: z.array(seed.nullable()).optional(),
    options: episodeOptions.optional(),
  }),
  message('queue', { env, envs, options: episodeOptions }),
  message('episodes', { env, envs, with: z.array(z.enum(['seeds', 'options', 'queued'])).max(3) }),
  message('step', { env, envs, actions: z.array(z.int()) }),
  message('describe', { env, envs }),
  message('hash', { env, envs }),
  message('snapshot', { env, envs }),
  message('render', { env, envs, options: z.unknown().optional(), text: z.boolean().default(false) }),
  message('restore', {
    env,
    envs,
    saved: z
      .union([z.int(), z.array(z.int())], { error: "expected a saved state's number, or for a batch a list" })
      .optional(),
    reseed: seed.optional(),
    uploaded: z.boolean().optional(),
  }),
  message('upload', { env, index: count, offset: count, size: count }),
  message('close', { env }),
  message('save', { env, envs, free: z.array(z.int()).optional() }),
  message('free', { env, saved: z.array(z.int()) }),
  message('record', { env, on: z.boolean() }),
  message('observe', { env, envs }),
  message('locate', { env, envs }),
  message('state', { env, envs }),
  message('expert', { env, envs, name: z.string().optional() }),
  message('tick', { env, envs, ticks: count.max(MAX_TICKS, `one request makes at most ${MAX_TICKS} ticks`) }),
  message('totals', { env }),
  message('get', { env, position }),
  message('read', { env, envs, ...boxes }),
  message('write', { env, envs, ...boxes }),
  message('set', { env, origin: position, size, block: z.record(z.string(), z.unknown()) }),
]);

export const requestSchema = z.compile(anyRequest);

export type Request = z.infer<typeof requestSchema>;
export type RequestOf<Type extends Request['type']> = Extract<Request, { type: Type }>;
/** A request about an env that exists and goes on existing. */
export type EnvRequest = Exclude<Request, { type: 'hello' | 'make' | 'puzzle' | 'upload' | 'close' }>;

export interface Reply {
  header?: object;
  /** ZeroMQ reads these after `send` has returned, so nothing may write to them while the client may still want them. */
  frames?: Uint8Array[];
}

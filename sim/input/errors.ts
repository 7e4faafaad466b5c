import type { core, ZodObject, ZodType } from 'zod';

/** Where a value stands: `subject` is "options", "laws" or a file's name, and `path` leads into it. */
interface Place {
  subject: string;
  path: (string | number)[];
}

/**
 * An error as data, so that a client in another language can word it with its own names for options and calls.
 * An error whose message names neither needs none.
 */
export type Fault = { env?: number } & (
  | ({ code: 'invalid'; problem: string } & Place)
  | ({ code: 'unknown-key'; known: string[] } & Place)
  | ({ code: 'misplaced'; option: string } & Place)
  | { code: 'other-options'; option: string }
  | { code: 'several-bodies'; task: string }
  | { code: 'episode-ended' }
  | { code: 'spill-failed'; problem: string }
);

/** The caller's mistake, not a bug: the message names the cause, and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
  readonly fault?: Fault;

  constructor(message: string, options?: ErrorOptions & { fault?: Fault }) {
    super(message, options);
    this.fault = options?.fault;
  }
}

/** Spells a path into a document the way one would index it: `sequence[2].if_true`. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
}

const wordAt = ({ subject, path }: Place, problem: string): string =>
  `${subject}: ${path.length > 0 ? `${formatPath(path)}: ` : ''}${problem}`;

/** The error for a bad value. `problem` should name no option, since other languages spell only `path` their way. */
export function invalid(subject: string, path: Place['path'], problem: string): InputError {
  return new InputError(wordAt({ subject, path }, problem), { fault: { code: 'invalid', subject, path, problem } });
}

/** The keys that an object's schema takes, by the list of those that it refused. Zod's issues keep only the latter. */
const knownKeys = new WeakMap<object, string[]>();

/** For the `error` of a strict object that words an unknown key itself. Gives nothing for any other issue. */
export function findUnknownKey(issue: core.$ZodRawIssue): { key: string; known: string[] } | undefined {
  if (issue.code !== 'unrecognized_keys') return undefined;
  const known = Object.keys((issue.inst as ZodObject).shape ?? {});
  knownKeys.set(issue.keys, known);
  return { key: issue.keys[0], known };
}

/** The settings of a zod refinement that refuses a value because it belongs in the env's option `option`. */
export const belongsIn = (option: string) => ({ error: `use the env's option "${option}"`, params: { option } });

/**
 * Without `abortEarly` zod lists every fault, which for a long list takes gigabytes and overflows the stack. Its types
 * leave that setting out. A check on the entries of such a list must also say `abort: true`.
 */
const PARSE_SETTINGS: object = { abortEarly: true, error: (issue: core.$ZodRawIssue) => void findUnknownKey(issue) };

function faultOf(issue: core.$ZodIssue, { subject, path }: Place): Fault {
  if (issue.code === 'unrecognized_keys') {
    return { code: 'unknown-key', subject, path: [...path, issue.keys[0]], known: knownKeys.get(issue.keys) ?? [] };
  }
  const option = issue.code === 'custom' ? issue.params?.option : undefined;
  if (typeof option === 'string') return { code: 'misplaced', subject, path, option };
  return { code: 'invalid', subject, path, problem: issue.message };
}

/** Checks a value from outside. `what` names it in the error: "options", or a file's name. */
export function parseInput<T>(schema: ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value, PARSE_SETTINGS);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = { subject: what, path: issue.path.map((key) => (typeof key === 'number' ? key : String(key))) };
  throw new InputError(wordAt(place, issue.message), { fault: faultOf(issue, place) });
}

const shownWarnings = new Set<string>();

/** A thousand environments with one file should warn once. */
export function warnOnce(warning: string): void {
  if (!shownWarnings.has(warning)) console.warn(warning);
  shownWarnings.add(warning);
}

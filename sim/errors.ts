import type { ZodType } from 'zod';

/** The caller's mistake, not a bug: the message names the cause, and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Spells a path into a document the way one would index it: `sequence[2].if_true`. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
}

/**
 * Zod otherwise lists every fault, which for a long list takes gigabytes and overflows the stack. Its types leave this
 * setting out. A check on the entries of such a list must also say `abort: true`.
 */
const STOP_AT_FIRST_FAULT: object = { abortEarly: true };

/** Checks a value from outside. `what` names it in the error: "options", or a file's name. */
export function parseInput<T>(schema: ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value, STOP_AT_FIRST_FAULT);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${what}: ${path.length > 0 ? `${formatPath(path)}: ` : ''}${message}`);
}

const shownWarnings = new Set<string>();

/** A thousand environments with one file should warn once. */
export function warnOnce(warning: string): void {
  if (!shownWarnings.has(warning)) console.warn(warning);
  shownWarnings.add(warning);
}

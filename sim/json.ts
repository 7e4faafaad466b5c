/**
 * Reads every JSON file that comes from outside: within limits, and with the place of any fault.
 * `JSON.parse` does the reading. The usual libraries for finding faults will not do: jsonc-parser takes 600 MB for
 * 16 MB of blanks, and those that reword the engine's message have no position for an unexpected token.
 */
import { formatPath, InputError } from './errors.ts';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_NESTING = 256;
/** Each takes some 100 bytes once parsed, so a file of nothing else would take gigabytes. */
const MAX_CONTAINERS = 4_000_000;

/** How much of a path that is too deep is shown. */
const SHOWN_PATH_KEYS = 8;
const TOO_DEEP = `nested more than ${MAX_NESTING} levels deep; flatten it`;

export function checkFileSize(bytes: number, name: string): void {
  if (bytes > MAX_FILE_BYTES) {
    throw new InputError(`${name}: ${bytes} bytes is over the limit of 64 MiB (${MAX_FILE_BYTES} bytes) for a file`);
  }
}

/** The nesting limit for a value built in code. It also stops one that contains itself. */
export function checkNesting(value: unknown, name: string): void {
  const path: PropertyKey[] = [];
  const visit = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return;
    if (path.length === MAX_NESTING) {
      throw new InputError(`${name}: ${formatPath(path.slice(0, SHOWN_PATH_KEYS))}...: ${TOO_DEEP}`);
    }
    if (Array.isArray(node)) node.forEach(enter);
    else for (const [key, child] of Object.entries(node)) enter(child, key);
  };
  const enter = (child: unknown, key: PropertyKey): void => {
    path.push(key);
    visit(child);
    path.pop();
  };
  visit(value);
}

/** `source` is UTF-8 bytes or text. `name` is what errors call it. */
export function parseJson(source: Uint8Array | string, name: string): unknown {
  checkFileSize(source.length, name);
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decode(source, name);
  checkBrackets(text, name);
  try {
    return JSON.parse(text);
  } catch {
    const { start, token, expected } = findFault(text);
    const found = token === '' ? 'the file ends' : `found ${JSON.stringify(token.slice(0, 24))}`;
    throw new InputError(`${name}: ${placeOf(text, start)}: not valid JSON: expected ${expected}, but ${found}`);
  }
}

function decode(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name}: not UTF-8 text; save it as UTF-8`);
  }
}

function placeOf(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}

/** The offset after the string that opens at `start`. One left open ends with its line. */
function endOfString(text: string, start: number): number {
  for (let i = start + 1; i < text.length; i++) {
    const letter = text[i];
    if (letter === '"') return i + 1;
    if (letter === '\n' || letter === '\r') return i;
    if (letter === '\\') i++;
  }
  return text.length;
}

/** Nothing is built, so this costs no memory. */
function checkBrackets(text: string, name: string): void {
  let depth = 0;
  let containers = 0;
  for (let i = 0; i < text.length; i++) {
    const letter = text[i];
    if (letter === '"') i = endOfString(text, i) - 1;
    else if (letter === ']' || letter === '}') depth--;
    else if (letter === '[' || letter === '{') {
      if (++depth > MAX_NESTING) throw new InputError(`${name}: ${placeOf(text, i)}: ${TOO_DEEP}`);
      if (++containers > MAX_CONTAINERS) {
        throw new InputError(`${name}: it has more than ${MAX_CONTAINERS} lists and objects; make it smaller`);
      }
    }
  }
}

interface Fault {
  readonly start: number;
  readonly token: string;
  readonly expected: string;
}

const NUMBER_OR_KEYWORD = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

function isString(token: string): boolean {
  if (token[0] !== '"') return false;
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}

/** Where a text that `JSON.parse` refused goes wrong. Engines do not always say, and never in the same words. */
function findFault(text: string): Fault {
  const pattern = /[ \t\r\n]*([[\]{}:,"]|[^[\]{}:," \t\r\n]*)/y;
  let start = 0;
  let token = '';
  const advance = (): void => {
    token = pattern.exec(text)?.[1] ?? '';
    start = pattern.lastIndex - token.length;
    if (token !== '"') return;
    pattern.lastIndex = endOfString(text, start);
    token = text.slice(start, pattern.lastIndex);
  };
  const take = (matches: boolean): boolean => {
    if (matches) advance();
    return matches;
  };
  /** Skips one value, or stops at its fault and says what should have been there. */
  const skipValue = (): string | undefined => {
    const closer = token === '{' ? '}' : token === '[' ? ']' : undefined;
    if (closer === undefined) return take(NUMBER_OR_KEYWORD.test(token) || isString(token)) ? undefined : 'a value';
    advance();
    if (take(token === closer)) return undefined;
    do {
      if (closer === '}' && !take(isString(token))) return 'a key in double quotes';
      if (closer === '}' && !take(token === ':')) return '":"';
      const expected = skipValue();
      if (expected) return expected;
    } while (take(token === ','));
    return take(token === closer) ? undefined : `"," or "${closer}"`;
  };
  advance();
  const expected = skipValue() ?? 'the end of the file';
  return { start, token, expected };
}

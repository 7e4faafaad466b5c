/** Reads every JSON file that comes from outside: within limits, and with the place of any fault. */
import { z } from 'zod';
import { formatPath, InputError } from './errors.ts';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_NESTING = 256;
/** Each takes some 100 bytes once parsed, so a file of nothing else would take gigabytes. */
const MAX_CONTAINERS = 4_000_000;

/** How much of a path that is too deep is shown. */
const SHOWN_PATH_KEYS = 8;
const TOO_DEEP = `nested more than ${MAX_NESTING} levels deep; flatten it`;

/** Why a path is refused where options do not come straight from their author. */
export const NO_PATHS_HERE = 'a path is never read from a request to a server, a snapshot or a recording';

/** Tells the text of a JSON file from a path or a name. */
export const isJsonText = (text: string): boolean => /^\s*([[{]|$)/.test(text) && !/\.(json|zip)$/i.test(text);

/** The `version` field of a format, given the versions that are read. `remedy` is for a file of another. */
export function versionSchema(versions: number | readonly number[], remedy = 'use a later one'): z.ZodType<number> {
  const known = [versions].flat();
  return z.literal(known, {
    error: ({ input }) =>
      typeof input === 'number'
        ? `this release reads ${known.join(' and ')}; ${remedy}`
        : `expected the number ${known.join(' or ')}${typeof input === 'string' ? ', without quotes' : ''}`,
  });
}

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

/** The length of JSON text, and a bound on the number of its lists and objects. */
export const measureJson = (text: string): { length: number; containers: number } => ({
  length: text.length,
  containers: text.length - text.replace(/[[{]/g, '').length,
});

/** `source` is UTF-8 bytes or text. `name` is what errors call it. */
export function parseJson(source: Uint8Array | string, name: string): unknown {
  checkFileSize(source.length, name);
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decode(source, name);
  checkBrackets(text, name);
  try {
    return JSON.parse(text);
  } catch (error) {
    const format = /\.(ya?ml|toml)$/i.exec(name)?.[1].toUpperCase().replace('YML', 'YAML');
    if (format) throw new InputError(`${name}: ${format} is not read; write the file as JSON`);
    throw new InputError(`${name}: ${wordFault(text, (error as Error).message)}`);
  }
}

/** For a format in which the earlier value would be missed, since `JSON.parse` keeps the last. The JSON must be valid. */
export function refuseRepeatedKeys(source: Uint8Array | string, name: string): void {
  const text = typeof source === 'string' ? source : decode(source, name);
  const open: Set<string>[] = [];
  let [start, end] = [0, 0];
  for (let i = 0; i < text.length; i++) {
    const letter = text[i];
    if (letter === '"') {
      [start, end] = [i, endOfString(text, i)];
      i = end - 1;
    } else if (letter === '{') open.push(new Set());
    else if (letter === '}') open.pop();
    else if (letter === ':') {
      const [keys, key] = [open[open.length - 1], JSON.parse(text.slice(start, end))];
      if (keys.size < keys.add(key).size) continue;
      throw new InputError(`${name}: ${placeOf(text, start)}: the key ${JSON.stringify(key)} is given twice; keep one`);
    }
  }
}

/** V8 ends a message so when it quotes the text round an unexpected token, in place of giving its position. */
const QUOTED = /, (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s;

/** The token lies in an occurrence of `quoted`, and ends the shortest beginning of the text that is refused in the same way. */
function findUnexpectedToken(text: string, quoted: string): number {
  let [sound, faulty] = [text.indexOf(quoted), text.lastIndexOf(quoted) + quoted.length];
  while (faulty - sound > 1) {
    const length = (sound + faulty) >> 1;
    let isFaulty = false;
    try {
      JSON.parse(text.slice(0, length));
    } catch (error) {
      isFaulty = QUOTED.test((error as Error).message);
    }
    if (isFaulty) faulty = length;
    else sound = length;
  }
  return sound;
}

/** Puts a line and a column to V8's message. The message of another engine, in the viewer, is passed on as it is. */
function wordFault(text: string, message: string): string {
  const at = (offset: number, cause: string): string => `${placeOf(text, offset)}: not valid JSON: ${cause}`;
  const quoted = QUOTED.exec(message)?.[1];
  if (quoted) return at(findUnexpectedToken(text, quoted), message.replace(QUOTED, '').replace(/[\r\n]/, '\\n'));
  if (message === 'Unexpected end of JSON input') return at(text.length, 'the file ends early');
  const [, cause, offset] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  return cause ? at(Number(offset), cause) : `not valid JSON: ${message}`;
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

/** Reads the words of any command as people type them, whatever flags it declares. */
import type { Arguments } from 'yargs';
import { Parser } from 'yargs/helpers';
import { expandHome } from '../../env/node/json-file.ts';
import { InputError } from '../../sim/input/errors.ts';

/** Each use of these adds to a list. Of any other flag the last use counts. */
const LIST_FLAGS = ['laws', 'set', 'hide', 'ppo', 'dqn', 'tasks'];
/** These stay text, since a seed may be too large for a number. */
const SEED_FLAGS = ['seed', 'world-seed', 'stream'];

/** With dots, `--laws.flow false` would make an object where the commands expect text. */
export const PARSER_SETTINGS = { 'dot-notation': false } as const;

/** Takes the underscores out of a number such as 500_000, and leaves any other word as it is. */
export const withoutUnderscores = (word: string): string =>
  /^[+-]?[\d_.]+(e[+-]?\d+)?$/i.test(word) ? word.replace(/(?<=\d)_(?=\d)/g, '') : word;

/** Spells `--max_steps` as `--max-steps`, and expands `~` also where a shell does not: after `=`, or in quotes. */
export function respell(word: string): string {
  const [, flag = '', scheme = '', value] = /^(--[\w-]+=?)?(ipc:\/\/)?(.*)$/s.exec(word) as RegExpExecArray;
  return flag.replaceAll('_', '-') + scheme + expandHome(value);
}

/** yargs knows only `true` and `false`. `tidyFlags` puts the capital back where the flag takes text. */
export const lowerBooleans = (words: readonly string[]): string[] =>
  words.map((word, i) => {
    const isValue = word.startsWith('--') || /^--[\w-]+$/.test(words[i - 1]);
    return isValue ? word.replace(/(?<=^|^--[\w-]+=)(True|False)$/, (value) => value.toLowerCase()) : word;
  });

/** The part of `yargs.getOptions()` that says what the running command declared. */
interface Declared {
  readonly key: Record<string, unknown>;
  readonly boolean: string[];
  readonly number: string[];
  readonly array: string[];
  readonly narg: Record<string, number>;
}

function readWord(flag: string, word: unknown, isNumber: boolean): string | number {
  if (typeof word !== 'string' || word.trim() === '') throw new InputError(`--${flag}: give it a value`);
  if (!isNumber) return SEED_FLAGS.includes(flag) ? withoutUnderscores(word) : word;
  const number = Number(withoutUnderscores(word));
  if (Number.isNaN(number)) throw new InputError(`--${flag}: expected a number, not "${word}"`);
  return number;
}

/** yargs would take any value but `true` for false. */
function checkSwitches(words: readonly string[], switches: readonly string[]): void {
  for (const word of words) {
    const [, flag, value] = /^--([\w-]+)=(.*)$/s.exec(word) ?? [];
    if (!switches.includes(flag) || /^([Tt]rue|[Ff]alse)$/.test(value)) continue;
    throw new InputError(`--${flag}: expected true, false or no value, not "${value}"`);
  }
}

/**
 * A middleware of yargs, to run before its checks. It takes each flag's value from `words` anew, because yargs has by
 * then made NaN of `1_000`, and a list of a flag that was given twice.
 */
export const tidyFlags =
  (words: readonly string[]) =>
  (argv: Arguments, yargs?: { getOptions(): Declared }): void => {
    const { key, boolean, number, array, narg } = (yargs as NonNullable<typeof yargs>).getOptions();
    checkSwitches(words, boolean);
    const hidden = words.includes('--') ? words.slice(words.indexOf('--') + 1) : [];
    if (hidden.length > 0) throw new InputError(`"--" would hide ${hidden.join(' ')} from the command; leave it out`);
    const flags = Object.keys(key).filter((flag) => !boolean.includes(flag));
    const typed = Parser([...words], { string: flags, array, narg, configuration: PARSER_SETTINGS });
    for (const flag of flags.filter((name) => name !== '_' && typed[name] !== undefined)) {
      const given = [typed[flag]].flat().map((word) => readWord(flag, word, number.includes(flag)));
      const isList = array.includes(flag) || (LIST_FLAGS.includes(flag) && given.length > 1);
      const value = isList ? given : narg[flag] > 1 ? given.slice(-narg[flag]) : given.at(-1);
      argv[flag] = value;
      argv[Parser.camelCase(flag)] = value;
    }
  };

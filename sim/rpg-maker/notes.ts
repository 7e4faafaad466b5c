/** Legends written as note tags in the editor. Tags of other names belong to plugins, and are left alone. */
import { parseInput } from '../input/errors.ts';
import type { Palette } from '../palette.ts';
import { checkMaterials, type Legend, RULE_TABLES, type Rule, readLegend, ruleSchema } from './legend.ts';

/** `<name>` is true and `<name:value>` a string. As in the engine, the last tag of a name wins. */
function noteTags(note: string): Map<string, string | true> {
  // Nothing after the last ">" can match, and cutting it off keeps the search linear.
  const closed = note.slice(0, note.lastIndexOf('>') + 1);
  return new Map([...closed.matchAll(/<([^<>:]+)(?::([^>]*))?>/g)].map(([, name, value]) => [name, value ?? true]));
}

function typed(value: string | true): unknown {
  if (value === true) return true;
  const text = value.trim();
  if (text === 'true' || text === 'false') return text === 'true';
  return /^[+-]?\d*\.?\d+$/.test(text) ? Number(text) : text;
}

/** Reads `height=2 material=sand goal`. Commas count as spaces. */
function fieldsOf(value: string | true): Record<string, unknown> {
  const words = value === true ? [] : [...value.matchAll(/([^\s,=]+)(?:\s*=\s*([^\s,]*))?/g)];
  return Object.fromEntries(words.map(([, field, text]) => [field, typed(text ?? true)]));
}

const isField = (word: string): boolean => Object.hasOwn(ruleSchema.shape, word);
const ROW_TAG = new RegExp(`^(${Object.keys(RULE_TABLES).join('|')})\\s+(\\w+)$`);

/** From a map's note: `<region 3: height=2 goal>`, likewise the other tables, and `<legend: celsius=10>`. */
export function legendOfNote(note: string, name: string, added?: readonly string[]): Legend {
  const tags = noteTags(note);
  const tables: Record<string, object> = {};
  for (const [tag, value] of tags) {
    const [, word, key] = ROW_TAG.exec(tag.trim()) ?? [];
    const table = RULE_TABLES[word as keyof typeof RULE_TABLES];
    if (table) tables[table] = { ...tables[table], [key]: fieldsOf(value) };
  }
  return readLegend({ ...fieldsOf(tags.get('legend') ?? true), ...tables }, name, added);
}

/** From an event's note, for the cell it stands on: `<spawn>`, `<height:2>` and any other field of a rule. */
export function ruleOfNote(note: string, palette: Palette, name: string): Rule {
  const tags = [...noteTags(note)].filter(([tag]) => isField(tag));
  const rule = parseInput(ruleSchema, Object.fromEntries(tags.map(([tag, value]) => [tag, typed(value)])), name);
  checkMaterials(rule, palette, name);
  return rule;
}

const NEAR_ROW_TAG = new RegExp(`^(${Object.keys(RULE_TABLES).join('|')})[\\s:]*(\\w+)[\\s:]+(\\w+)`);

/** Tags that are left to plugins, but differ from one of ours only in case, spacing or the place of the colon. */
export function misspeltTags(note: string, owner: 'map' | 'event'): string[] {
  return [...noteTags(note)].flatMap(([tag, value]) => {
    const plain = tag.trim().toLowerCase();
    const rest = value === true ? '' : `:${value}`;
    const fault = (remedy: string): string => `<${tag}${rest}> is not read; write ${remedy}`;
    if (owner === 'event') return isField(plain) && plain !== tag ? fault(`<${plain}${rest}>`) : [];
    if (plain === 'legend' && plain !== tag) return fault(`<legend${rest}>`);
    const [, word, key, field] = NEAR_ROW_TAG.exec(plain + rest.toLowerCase()) ?? [];
    return isField(field) && !ROW_TAG.test(tag.trim()) ? fault(`it in the form <${word} ${key}: ${field}>`) : [];
  });
}

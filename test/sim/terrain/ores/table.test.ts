import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { InputError } from '../../../../sim/input/errors.ts';
import { MAX_FILE_BYTES, parseJson } from '../../../../sim/input/json.ts';
import { compileOres } from '../../../../sim/terrain/ores/table.ts';

const text = readFileSync(new URL('../../../../sim/terrain/ores/earth.json', import.meta.url), 'utf8');
const read = (source: string) => compileOres(parseJson(Buffer.from(source), 'mine.json'), 'mine.json');
const reverseKeys = (_: string, value: unknown): unknown =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

it.each([
  ['a BOM', `\uFEFF${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['other key order and spacing', JSON.stringify(JSON.parse(text), reverseKeys, '\t')],
  ['namespaces', text.replaceAll('"block": "', '"block": "minecraft:')],
])('reads the same with %s', (_, variant) => {
  expect(variant).not.toBe(text);
  expect(read(variant)).toEqual(read(text));
});

it.each([
  ['broken JSON', () => text.replace('"count": 8,', '"count": 8'), /mine\.json: line \d+, column \d+: not valid JSON/],
  ['a missing field', () => text.replace('"size": 17,', ''), /mine\.json: ores\[5\]\.size: expected a whole number/],
  ['a missing bound', () => text.replace(', "max": 128', ''), /ores\[5\]\.height\.max/],
  ['a misspelt field', () => text.replace('"biomes"', '"biome"'), /ores\[11\]: .*"biome"/],
  ['an unknown kind of height', () => text.replace('triangular', 'normal'), /ores\[10\]\.height\.type: .*uniform/],
  ['a vein too large', () => text.replace('"size": 17', '"size": 65'), /ores\[5\]\.size: .*64/],
  ['too many attempts', () => text.replace('"count": 8', '"count": 1e9'), /ores\[1\]\.count: .*256/],
  ['a count the wrong way round', () => text.replace('"min": 3,', '"min": 9,'), /ores\[12\]\.count: min is over max/],
  ['water as a trace', () => text.replace('"impurity": "coal"', '"impurity": "water"'), /ores\[5\]\.trace\.impurity/],
  ['a later format', () => text.replace('"version": 1', '"version": 2'), /mine\.json: version/],
  ['too many rows', () => `{"ores": [${'{},'.repeat(100_000)}{}]}`, /mine\.json: ores: .*256/],
  ['a file over 64 MiB', () => text.padEnd(MAX_FILE_BYTES + 1), /mine\.json: .*64 MiB/],
  [
    'nesting over 256',
    () => `{"ores": ${'['.repeat(256)}${']'.repeat(256)}}`,
    /line 1, column 265: nested more than 256/,
  ],
])('refuses %s, naming the place', (_, source, message) => {
  expect(() => read(source())).toThrow(InputError);
  expect(() => read(source())).toThrow(message);
});

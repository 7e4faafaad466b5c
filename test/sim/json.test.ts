import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/input/errors.ts';
import { checkNesting, MAX_FILE_BYTES, MAX_NESTING, parseJson } from '../../sim/input/json.ts';

const utf8 = (text: string) => new TextEncoder().encode(text);
const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);

describe('parseJson', () => {
  test('a BOM, CRLF and tabs change nothing, in bytes or in text', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        const saved = `\uFEFF${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}\r\n`;
        const expected = JSON.parse(JSON.stringify(value));
        expect(parseJson(saved, 'a.json')).toEqual(expected);
        expect(parseJson(utf8(saved), 'a.json')).toEqual(expected);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['', 'line 1, column 1', 'the file ends early'],
    ['{\r\n  "a": 1,\r\n}', 'line 3, column 1', 'Expected double-quoted property name'],
    ['{"a" 1}', 'line 1, column 6', "Expected ':' after property name"],
    ['[1\n 2]', 'line 2, column 2', "Expected ',' or ']' after array element"],
    ['{"a": [1, True]}', 'line 1, column 11', "Unexpected token 'T'"],
    ['["at position 1",\n]', 'line 2, column 1', "Unexpected token ']'"],
    [
      `["${'0,'.repeat(9)},${'0,'.repeat(9)}",\n${'0,'.repeat(9)},${'0,'.repeat(9)}]`,
      'line 2, column 19',
      "Unexpected token ','",
    ],
    ['[01]', 'line 1, column 3', 'Unexpected number'],
    ['["open\n]', 'line 1, column 7', 'Bad control character in string literal'],
    ['{"a": {}', 'line 1, column 9', "Expected ',' or '}' after property value"],
    ['{} // done', 'line 1, column 4', 'Unexpected non-whitespace character after JSON'],
  ])('names the fault in %j', (text, place, cause) => {
    expect(() => parseJson(text, 'a.json')).toThrow(new InputError(`a.json: ${place}: not valid JSON: ${cause}`));
  });

  test('a stray character is found on its own line', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.nat(), (value, pick) => {
        const lines = JSON.stringify(value, null, 2).split('\n');
        const line = pick % lines.length;
        const broken = lines.with(line, `?${lines[line]}`).join('\n');
        expect(() => parseJson(broken, 'a.json')).toThrow(`a.json: line ${line + 1}, column 1: not valid JSON`);
      }),
      { seed: 2 },
    );
  });

  test('refuses bytes that are not UTF-8', () => {
    expect(() => parseJson(Buffer.from('\uFEFF{}', 'utf16le'), 'a.json')).toThrow('a.json: not UTF-8 text');
  });

  test('reads a file of 64 MiB and refuses one byte more', () => {
    const file = new Uint8Array(MAX_FILE_BYTES + 1).fill(0x20);
    file.set(utf8('[7]'));
    expect(parseJson(file.subarray(0, MAX_FILE_BYTES), 'a.json')).toEqual([7]);
    expect(() => parseJson(file, 'a.json')).toThrow('a.json: 67108865 bytes is over the limit of 64 MiB');
  });

  test('counts lists and objects before it builds any', () => {
    // These fail at once as JSON, so only the count takes time.
    expect(() => parseJson('{}'.repeat(4e6), 'a.json')).toThrow('not valid JSON');
    expect(() => parseJson(`${'{}'.repeat(4e6)}[]`, 'a.json')).toThrow('a.json: it has more than 4000000 lists');
  });

  test('reads 256 levels and refuses 257, not counting brackets in strings', () => {
    expect(JSON.stringify(parseJson(nested(MAX_NESTING), 'a.json'))).toBe(nested(256));
    expect(() => parseJson(nested(257), 'a.json')).toThrow('a.json: line 1, column 257: nested more than 256');
    const brackets = `"${'['.repeat(300)}`;
    expect(parseJson(JSON.stringify([brackets]), 'a.json')).toEqual([brackets]);
  });
});

test('checkNesting has the same limit, and stops a value that contains itself', () => {
  expect(() => checkNesting(JSON.parse(nested(256)), 'rule')).not.toThrow();
  expect(() => checkNesting(JSON.parse(nested(257)), 'rule')).toThrow('nested more than 256');
  const loop: Record<string, unknown> = {};
  loop.invert = loop;
  expect(() => checkNesting(loop, 'rule')).toThrow(/^rule: invert\.invert.*nested more than 256/);
});

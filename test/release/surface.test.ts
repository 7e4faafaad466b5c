import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandNames, taskNames, typeScriptNames, wireNames } from './surface.ts';

/** Each line of the file is a kind, an owner and that owner's names. */
const promised = readFileSync(new URL('surface.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .flatMap((line) => {
    const [kind, owner, ...names] = line.split(/\s+/);
    return names.map((name) => `${kind} ${owner} ${name}`);
  });

test('every promised name is still there, and every public name is promised', async () => {
  const found = [...(await typeScriptNames()), ...(await commandNames()), ...wireNames(), ...taskNames()];
  const gone = promised.filter((name) => !found.includes(name));
  const added = found.filter((name) => !promised.includes(name));
  expect(gone, 'programs rely on these: bring them back').toEqual([]);
  expect(added, 'add these to surface.txt if they can be kept for good').toEqual([]);
});

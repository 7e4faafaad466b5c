import { expect, test, vi } from 'vitest';
import { make as makeBare } from '../../../env/env.ts';
import { make, Planet } from '../../../index.ts';
import { FORMER_LAWS } from '../../../sim/laws.ts';

test('a name with no version is the newest, which has the laws of a new planet', () => {
  const [newest, first] = [makeBare('Thaw'), makeBare('Thaw-v0')];
  expect(newest.task).toBe('Thaw-v1');
  expect(first.options.laws).toMatchObject(FORMER_LAWS);
  for (const [name, former] of Object.entries(FORMER_LAWS)) {
    expect([newest.options.laws[name], new Planet().laws[name]]).toEqual([!former, !former]);
  }
});

test('making an outdated task says so once', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (const id of ['Irrigate-v1', 'Irrigate-v0', 'microplanet/Irrigate-v0']) make(id);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^Irrigate-v0 has a newer version, Irrigate-v1\./)]]);
  warn.mockRestore();
});

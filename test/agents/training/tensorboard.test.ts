import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FILES, openLogs } from '../../../agents/training/run-folder.ts';
import { encodeScalars, encodeStart } from '../../../agents/training/tensorboard.ts';
import { temporaryFolder } from '../../experiments/support.ts';

/** TensorBoard 2.22 reads these records as the start of a session, and a `meanReturn` of 0.5 at step 10^12. */
const RECORDS = [
  'GgAAAAAAAAASm9gtCQAAAMALWtZBEAAaDWJyYWluLkV2ZW50OjJ+V7MRDwAAAAAAAABtUysJCQAAAMALWtZBEAE6AggBFZ0Sag==',
  'JQAAAAAAAADqvDbzCQAAAMALWtZBEICglKWNHSoTChEKCm1lYW5SZXR1cm4VAAAAP2F3MeY=',
];

test("TensorBoard's log counts as far as a run can go", () => {
  vi.spyOn(Date, 'now').mockReturnValue(1.5e12);
  const records = [encodeStart(0), encodeScalars(1e12, { meanReturn: 0.5, achievements: { a: 1 } })];
  expect(records.map((bytes) => Buffer.from(bytes).toString('base64'))).toEqual(RECORDS);

  const folder = temporaryFolder();
  const metrics = { steps: 2 ** 31, episodes: 0 };
  openLogs(folder, 0)(metrics);
  const board = join(folder, FILES.tensorBoard);
  expect(readdirSync(board).map((name) => [name, readFileSync(join(board, name))])).toEqual([
    [expect.stringContaining('tfevents'), Buffer.concat([encodeStart(0), encodeScalars(2 ** 31, metrics)])],
  ]);
});

import { test } from 'vitest';
import { expectCleanResets, expectSnapshotsCarryOn } from './replay.ts';

test('a used env and a fresh process agree at every step', () => expectCleanResets(1));

test('snapshots taken mid-flood agree with a fresh process at every step', () => expectSnapshotsCarryOn([1n, 2n], 1));

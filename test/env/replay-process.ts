/** A fresh process: reads a request as JSON on standard input, and prints a trail of hashes for each start. */
import { readFileSync } from 'node:fs';
import { Engine } from '../../env/core/engine.ts';
import { readSnapshotConfig } from '../../env/state/snapshot.ts';
import { hashTrail } from './support.ts';

export type Start = { task: string; seed: string } | { snapshot: string };

function begin(start: Start): Engine {
  if ('seed' in start) {
    const engine = new Engine(start.task);
    engine.reset(BigInt(start.seed));
    return engine;
  }
  const bytes = Buffer.from(start.snapshot, 'base64');
  const { task, options } = readSnapshotConfig(bytes);
  const engine = new Engine(task, options);
  engine.restore(bytes);
  return engine;
}

const { starts, steps, stride }: { starts: Start[]; steps: number; stride: number } = JSON.parse(
  readFileSync(0, 'utf8'),
);
console.log(JSON.stringify(starts.map((start) => hashTrail(begin(start), steps, 1n, stride))));

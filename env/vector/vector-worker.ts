/** The entry point of a worker thread. It answers every command in order, after one reply that says it has started. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../sim/input/errors.ts';
import { ChunkStore } from '../../sim/store/chunk-store.ts';
import { spillToFile } from '../node/spill-file.ts';
import { listTasks } from '../tasks/registry.ts';
import { createShard, type ShardPlan, toFailure } from './shard.ts';
import { loadTasks } from './task-modules.ts';

const port = parentPort as MessagePort;
const { plan, tasks }: { plan: ShardPlan; tasks: string[] } = workerData;
ChunkStore.spill = spillToFile;

try {
  for (const path of tasks) await loadTasks(path);
  const missing = plan.tasks.find(({ id }) => !listTasks().includes(id));
  if (missing) {
    throw new InputError(
      `${missing.id} is registered on the calling thread only; name its module in the option "tasks", or set threads to 0`,
    );
  }
  const perform = createShard(plan);
  port.on('message', (command) => port.postMessage(perform(command)));
  port.postMessage({});
} catch (error) {
  port.postMessage({ failure: toFailure(error) });
}

/** The entry point of a worker thread. It takes its turns in order, after one reply that says it has started. */
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { InputError } from '../../sim/input/errors.ts';
import { ChunkStore } from '../../sim/store/chunk-store.ts';
import { spillToFile } from '../node/spill-file.ts';
import { listTasks } from '../tasks/registry.ts';
import { loadExperts } from './advice.ts';
import { type Command, createShard, type Shard, type ShardPlan, toFailure } from './shard.ts';
import { loadTasks } from './task-modules.ts';
import { awaitTurn, endTurn } from './turns.ts';

const port = parentPort as MessagePort;
const { plan, tasks, counters, bell }: { plan: ShardPlan; tasks: string[]; counters: Int32Array; bell: Int32Array } =
  workerData;
ChunkStore.spill = spillToFile;

async function build(): Promise<Shard> {
  for (const path of tasks) await loadTasks(path);
  const missing = plan.tasks.find(({ id }) => !listTasks().includes(id));
  if (missing) {
    throw new InputError(
      `${missing.id} is registered on the calling thread only; name its module in the option "tasks", or set threads to 0`,
    );
  }
  return createShard(plan, await loadExperts(plan.experts));
}

/** A turn is a step unless a message bears its number. */
async function work({ perform, step }: Shard): Promise<never> {
  // Waiting for a turn would not keep the thread alive.
  port.ref();
  port.postMessage({});
  let command: (Command & { turn: number }) | undefined;
  for (let turn = 1; ; turn++) {
    await awaitTurn(counters, bell, turn);
    command ??= receiveMessageOnPort(port)?.message;
    if (command?.turn === turn) {
      port.postMessage(perform(command));
      command = undefined;
    } else {
      step(turn);
    }
    endTurn(counters, turn);
  }
}

await build().then(work, (error) => port.postMessage({ failure: toFailure(error) }));

import { listTasks } from '../env/tasks/registry.ts';
import { newestOf } from '../env/tasks/versions.ts';

/** What tests of every task sweep. The pins in test/release hold the older versions as they were. */
export const NEWEST_TASKS = newestOf(listTasks());

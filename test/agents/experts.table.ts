/** `npx tsx test/agents/experts.table.ts` prints the table of docs/experts.md. */
import { LEARNERS, meanScore, WINNABLE_TASKS } from './experts.support.ts';

const EPISODES = 200;
const LIVES = 4;

const learners = Object.values(LEARNERS);
const printRow = (name: string, cells: string[]): void => console.log(`| ${[name, ...cells].join(' | ')} |`);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

printRow('Task', Object.keys(LEARNERS));
printRow('-', new Array(learners.length).fill('-'));
for (const task of WINNABLE_TASKS) {
  const wins = learners.map((learner) => percent(meanScore(task, learner, EPISODES)));
  printRow(`\`${task}\``, wins);
}
const achievements = learners.map((learner) => meanScore('Survive-v1', learner, LIVES).toFixed(1));
printRow('`Survive-v1`', achievements);

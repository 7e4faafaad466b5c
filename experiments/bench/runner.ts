/** Runs one TypeScript case. Each line of input asks for a round, and is answered by a line of figures. */
import { Console } from 'node:console';
import { createInterface } from 'node:readline';
import { CASES, type NodeCase } from './cases.ts';
import { Stopwatch } from './measure.ts';

// Whatever a case logs must stay out of the answers.
globalThis.console = new Console(process.stderr);

const benchmark = await (CASES[process.argv[2]] as NodeCase).load();
const round = await benchmark();
for await (const line of createInterface(process.stdin)) {
  const { seconds, clock } = JSON.parse(line);
  process.stdout.write(`${JSON.stringify(await round(new Stopwatch(seconds, clock)))}\n`);
}

// Writes out the two loops that call every row of a table at each step. V8 inlines a call only where it always meets the
// same function, so a line for each row is twice as quick as a loop. Doing it here keeps `eval` out of the package.
import { writeFileSync } from 'node:fs';

/** More than any built-in table has. Further rows go through a loop. */
const WRITTEN_OUT = 48;

function unrolled(signature, statementFor) {
  const lines = Array.from(
    { length: WRITTEN_OUT },
    (_, row) => `if (rows.length === ${row}) return; ${statementFor(row)}`,
  );
  lines.push(`for (let row = ${WRITTEN_OUT}; row < rows.length; row++) ${statementFor('row')}`);
  return `export function ${signature}: void {\n  ${lines.join('\n  ')}\n}\n`;
}

const parts = [
  "import type { Body } from '../rules/body.ts';",
  "import type { Rulebook } from '../rules/rules.ts';",
  "import type { Scene } from '../tasks/task.ts';",
  unrolled(
    "readEach(rows: Rulebook['readers'], scene: Scene, body: Body, out: Float32Array, at: number)",
    (row) => `out[at + ${row}] = rows[${row}](scene, body);`,
  ),
  unrolled(
    "testEach(rows: Rulebook['conditions'], scene: Scene, body: Body, blind: boolean, out: Uint8Array, at: number)",
    (row) =>
      `{ const test = rows[${row}]; out[at + ${row}] = test === undefined || test(scene, body, blind) ? 1 : 0; }`,
  ),
];
writeFileSync('env/observations/calls.generated.ts', parts.join('\n'));

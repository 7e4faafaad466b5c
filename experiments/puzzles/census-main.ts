/** Takes the census at full size, and writes the figures that the manual gives. */

import { writeFile } from '../../env/node/write-file.ts';
import { LIST_LENGTH } from '../../env/puzzles/generator/splits.ts';
import { FULL_AUDIT } from '../audit/checks.ts';
import { surveyGenerator, surveySplit, TEST_SPLITS } from './census.ts';

const census = {
  generator: surveyGenerator(10_000, LIST_LENGTH),
  ...Object.fromEntries(TEST_SPLITS.map((split) => [split, surveySplit(split, LIST_LENGTH, FULL_AUDIT.programs)])),
};
const text = JSON.stringify(census, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value), 2);
writeFile('experiments/results/puzzles/census.json', `${text}\n`);
console.log(text);

/** `npm start`: trains an agent from nothing, and shows what it has learnt. */

import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { mean } from '../../agents/means.ts';
import { playEpisodes } from '../../agents/play.ts';
import { readScores, score, writeScores } from '../../agents/scores.ts';
import { type TrainResult, train } from '../../agents/train.ts';
import { parseConfig } from '../../agents/training/config.ts';
import { bestBlindProgram } from '../audit/blind.ts';
import { FULL_AUDIT } from '../audit/checks.ts';
import { Video } from '../figures/video.ts';
import { checkOutputFolder, checkOutputs, forceFlag } from '../outputs.ts';
import { checkReportFolder, writeReport } from '../runs/report/report.ts';
import { runProgram } from './program.ts';
import { trainWatched } from './watch-training.ts';

const TASK = 'FindWater-v1';
const SEED = '0';
const STEPS = 400_000;
const TEST_EPISODES = 200;
const FILMED_EPISODES = 4;

const flags = {
  backend: { type: 'string', requiresArg: true, describe: 'native or wasm', defaultDescription: 'native, if it loads' },
  out: {
    type: 'string',
    requiresArg: true,
    describe: 'The folder of the run',
    defaultDescription: 'a new one in runs',
  },
  ...forceFlag,
} as const;

const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

/** Scores what a training gave, and files the scores for the report. */
function test({ policy, steps, backend, weightsHash }: TrainResult, agent: string, folder: string): string {
  const trained = { seed: SEED, steps, backend, weightsHash };
  const result = score(TASK, {}, policy, TEST_EPISODES);
  writeScores(folder, { group: 'start', task: TASK, agent, trained, tests: { test: result } });
  return percent(mean(result.successes));
}

const start = {
  command: 'start',
  describe: `Train PPO on ${TASK}`,
  builder: flags,
  async handler(argv) {
    const out = argv.out ?? join('runs', `start-${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}`);
    const config = parseConfig(
      { task: TASK, seed: SEED, steps: STEPS, backend: argv.backend, env: { reward: 'shaped' } },
      'start',
    );
    const [untrained, film, report] = ['untrained', 'agent.gif', 'report'].map((name) => join(out, name));
    checkOutputFolder(out);
    checkOutputFolder(untrained);
    // Reading refuses a scores.json that is not ours.
    if (!argv.force) readScores(untrained);
    checkOutputs([{ path: film, format: 'gif' }], argv);
    checkReportFolder(report, argv.force);
    // Stopped before its first step, a run holds the untrained network.
    const newborn = await train({ ...config, out, signal: AbortSignal.abort() });
    console.log(`Training PPO on ${TASK} for ${STEPS.toLocaleString('en')} steps, on the ${newborn.backend} backend.`);
    const before = test(newborn, 'untrained', untrained);
    const trained = await trainWatched(config, out, { resume: true });
    if (!trained.finished)
      return console.log(`Stopped early. Continue with npx microplanet train --resume --out ${out}`);
    const after = test(trained, 'ppo', out);

    const video = new Video();
    playEpisodes(TASK, { split: 'test' }, trained.policy, { seed: 0, episodes: FILMED_EPISODES, onStep: video.onStep });
    await video.save(film);
    const blind = bestBlindProgram(TASK, { ...FULL_AUDIT, episodes: TEST_EPISODES });
    console.log(`Success on ${TEST_EPISODES} unseen worlds: ${before} before, ${after} after.`);
    console.log(`The best of over ${FULL_AUDIT.programs} blind programs wins ${percent(blind.rate)}: ${blind.program}`);
    console.log(`Film:   ${film}\nReport: ${writeReport([out], report, argv.force).page}`);
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof flags>>;

await runProgram([start]);

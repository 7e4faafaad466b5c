/** The files of a run. All but the logs are replaced whole, so a kill leaves each as it was or as it should be. */
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { decodePolicy, type TrainedPolicy } from '../../agents/trained.ts';
import { readJsonFile, readUserFile } from '../../env/node/json-file.ts';
import { InputError, parseInput } from '../../sim/errors.ts';
import { parseJson, versionSchema } from '../../sim/json.ts';
import { writeFile, writeFiles } from '../write-file.ts';
import { parseConfig, type TrainConfig } from './config.ts';

export const FILES = {
  run: 'run.json',
  config: 'config.json',
  metrics: 'metrics.jsonl',
  checkpoint: 'checkpoint.safetensors',
  policy: 'policy.safetensors',
  scores: 'scores.json',
  tensorBoard: 'tensorboard',
} as const;

const FORMAT_VERSION = 1;

export const stampOf = (kind: string) => ({ format: `microplanet-${kind}`, version: FORMAT_VERSION });

export const stampShape = (kind: string) => ({
  format: z.literal(`microplanet-${kind}`),
  version: versionSchema(FORMAT_VERSION, 'use the release that wrote it'),
});

export const replaceJson = (path: string, value: object): void =>
  writeFile(path, `${JSON.stringify(value, null, 2)}\n`);

export const isRun = (folder: string): boolean => existsSync(join(folder, FILES.run));

export function readConfig(folder: string): TrainConfig {
  if (!isRun(folder)) throw new InputError(`${folder}: there is no run here; name a folder that train has written`);
  const [run, config] = [join(folder, FILES.run), join(folder, FILES.config)];
  parseInput(z.object(stampShape('run')), readJsonFile(run), run);
  return parseConfig(readJsonFile(config), config);
}

/** From a run's folder, or from the file itself. */
export function readPolicy(path: string): TrainedPolicy {
  const file = policyFileOf(path);
  return decodePolicy(readUserFile(file), file);
}

export const policyFileOf = (path: string): string => (statSync(path).isDirectory() ? join(path, FILES.policy) : path);

/** Refuses a folder in which a new run would replace anything, unless that is a run and may be replaced. */
export function checkVacant(folder: string, overwrite: boolean): void {
  if (isRun(folder)) {
    if (overwrite) return;
    throw new InputError(
      `${folder}: there is a run here already; add --resume or --overwrite, or choose another --out`,
    );
  }
  const taken = Object.values(FILES).find((name) => existsSync(join(folder, name)));
  if (taken) throw new InputError(`${folder}: a run would replace its ${taken}; choose another --out`);
}

/** Replaces whatever run is there, and leaves other files alone. */
export function createRun(folder: string, config: TrainConfig, about: object): void {
  for (const name of Object.values(FILES)) rmSync(join(folder, name), { recursive: true, force: true });
  replaceJson(join(folder, FILES.config), config);
  replaceJson(join(folder, FILES.run), { ...stampOf('run'), ...about });
}

const metricsSchema = z.looseObject({
  steps: z.int(),
  /** Those that ended since the line before. The means are theirs, and are left out if there were none. */
  episodes: z.int(),
  meanReturn: z.number().optional(),
  successRate: z.number().optional(),
  meanLength: z.number().optional(),
  achievements: z.record(z.string(), z.number()).optional(),
});
export type Metrics = z.output<typeof metricsSchema>;

export function appendMetrics(folder: string, metrics: Metrics): void {
  const path = join(folder, FILES.metrics);
  writeFiles([{ path, contents: `${JSON.stringify(metrics)}\n`, append: true }]);
}

export function readMetrics(folder: string): Metrics[] {
  const path = join(folder, FILES.metrics);
  if (!existsSync(path)) return [];
  const lines = new TextDecoder().decode(readUserFile(path)).split(/\r\n?|\n/);
  return lines.flatMap((line, i) => {
    if (line.trim() === '') return [];
    const name = `${path}, line ${i + 1}`;
    let value: unknown;
    try {
      value = parseJson(line, name);
    } catch (error) {
      // A kill can cut the last line short.
      if (i === lines.length - 1) return [];
      throw error;
    }
    return [parseInput(metricsSchema, value, name)];
  });
}

/** Forgets what was logged after a checkpoint, since it will be logged again. */
export function rewindMetrics(folder: string, steps: number): void {
  const kept = readMetrics(folder).filter((metrics) => metrics.steps <= steps);
  writeFile(join(folder, FILES.metrics), kept.map((metrics) => `${JSON.stringify(metrics)}\n`).join(''));
}

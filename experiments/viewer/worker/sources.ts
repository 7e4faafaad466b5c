/** Makes sessions of what the user chose or opened. */

import { noop, random } from '../../../agents/baselines.ts';
import { optionsFor } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { parseRecording, type Recording } from '../../../env/state/recording.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { checkFileSize, parseJson } from '../../../sim/input/json.ts';
import { parseSeed } from '../../../sim/random.ts';
import { type MapSource, readDrawing } from '../../../sim/rpg-maker/raised-map.ts';
import { type Choice, POLICY_FILE } from '../messages.ts';
import { Session } from './session.ts';

async function policyOf({ task, agent }: Choice): Promise<Policy | undefined> {
  if (agent === 'keyboard') return undefined;
  if (agent === 'scripted') return scriptedPolicy(task);
  if (agent === 'random') return random;
  if (agent === 'noop') return noop;
  if (agent === 'trained') {
    const response = await fetch(POLICY_FILE);
    if (response.ok) {
      // TensorFlow.js is fetched only for a trained agent.
      const { trainedPolicy } = await import('./trained.ts');
      return trainedPolicy(new Uint8Array(await response.arrayBuffer()));
    }
  }
  throw new InputError(`unknown agent "${agent}"; choose one from the list`);
}

export async function sessionOf(choice: Choice): Promise<Session> {
  const policy = await policyOf(choice);
  const options = policy ? optionsFor(policy, choice.options) : choice.options;
  return new Session(choice.task, options, { seed: parseSeed(choice.seed), policy });
}

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

export const readRecording = async (file: File): Promise<Recording> => parseRecording(await bytesOf(file), file.name);

/** The options of `Map-v1` for a map, with its `Tilesets.json` and its legend if they are among the files. */
export async function readMap(files: File[]): Promise<MapSource> {
  const roleOf = ({ name }: File): keyof MapSource =>
    /^tilesets/i.test(name) ? 'tilesets' : /legend/i.test(name) ? 'legend' : 'map';
  const roles = files.map(roleOf);
  if (!roles.includes('map') || new Set(roles).size < roles.length) {
    throw new InputError('choose one MapNNN.json, and with it Tilesets.json and MapNNN.legend.json if it has them');
  }
  const source: { map: object; tilesets?: object; legend?: object } = { map: {} };
  const names = { map: '', tilesets: '', legend: '' };
  for (const file of files) {
    source[roleOf(file)] = parseJson(await bytesOf(file), file.name) as object;
    names[roleOf(file)] = file.name;
  }
  // Here a fault can still be reported under its file's name.
  readDrawing(source, names);
  return source;
}

/** Reads the files that the user opens. */

import { parsePuzzle } from '../../../env/puzzles/parse.ts';
import type { Puzzle } from '../../../env/puzzles/puzzle.ts';
import { parseRecording, type Recording } from '../../../env/state/recording.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { checkFileSize, parseJson } from '../../../sim/input/json.ts';
import { type MapSource, readDrawing } from '../../../sim/rpg-maker/raised-map.ts';

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

export const readRecording = async (file: File): Promise<Recording> => parseRecording(await bytesOf(file), file.name);

export const readPuzzle = async (file: File): Promise<Puzzle> =>
  parsePuzzle(await bytesOf(file), { subject: file.name });

/** The map's name, and the options of `Map-v1` for it, with any `Tilesets.json` and legend among the files. */
export async function readMap(files: File[]): Promise<{ name: string; source: MapSource }> {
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
  return { name: names.map, source };
}

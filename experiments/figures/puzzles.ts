/** The gallery: a film of each named puzzle as its expert solves it. */

import { playEpisodes } from '../../agents/play.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import { Video } from './video.ts';

const TASK = 'Puzzle-v0';
const SIZE = { width: 384, height: 352 };
const MAX_FRAMES = 60;

export function puzzleGif(puzzle: string): Promise<Uint8Array> {
  const video = new Video(SIZE, MAX_FRAMES);
  playEpisodes(TASK, { puzzle }, scriptedPolicy(TASK), { seed: 0, episodes: 1, onStep: video.onStep });
  return video.gif();
}

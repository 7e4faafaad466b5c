/** A film of the ideal learner, under the law that makes its first guess wrong. */

import { playEpisodes } from '../../agents/play.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import { Video } from './video.ts';

const TASK = 'HiddenLaws-v0';
const OPTIONS = { difficulty: 'easy', law: 0 } as const;

export function hiddenLawsGif(): Promise<Uint8Array> {
  const video = new Video({ width: 384, height: 352, view: 'above' });
  playEpisodes(TASK, OPTIONS, scriptedPolicy(TASK), { seed: 0, episodes: 1, onStep: video.onStep });
  return video.gif();
}

/** Sets a puzzle up in an env, to read its goal and to draw it. */
import { encode } from 'fast-png';
import { sceneOf } from '../../../env/internal.ts';
import { makeParallel } from '../../../env/multi-agent.ts';
import { readPuzzle } from '../../../env/node/puzzle-file.ts';
import { type FileToWrite, writeFiles } from '../../../env/node/write-file.ts';
import { type CertifyOptions, certifyPuzzle } from '../../../env/puzzles/certify.ts';
import { puzzleId } from '../../../env/puzzles/id.ts';
import type { Puzzle } from '../../../env/puzzles/puzzle.ts';
import { render } from '../../../env/render/render.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { Video } from '../../figures/video.ts';
import { checkOutputs, PICTURE_MARK } from '../../outputs.ts';

export interface Shown {
  id: number;
  /** The sentence. */
  goal: string;
  puzzle: Puzzle;
}

interface ShowOptions extends CertifyOptions {
  picture?: string;
  video?: string;
  force?: boolean;
}

/** In pixels. A film has many frames, so it keeps the smaller default. */
const PICTURE = { width: 640, height: 512 };

export async function showPuzzle(path: string, { picture, video, actions, force }: ShowOptions): Promise<Shown> {
  checkOutputs(
    [
      { path: picture, format: 'png' },
      { path: video, format: 'gif' },
    ],
    { inputs: [path], force },
  );
  const puzzle = readPuzzle(path);
  const env = makeParallel('Puzzle-v0', { puzzle });
  try {
    env.reset({ seed: 0 });
    const shown = { id: puzzleId(puzzle), goal: env.describe().goal, puzzle };
    const files: FileToWrite[] = [];
    if (picture !== undefined) {
      const { width, height, data } = render(sceneOf(env), PICTURE);
      const contents = encode({ width, height, data, channels: 3, text: { Comment: PICTURE_MARK } });
      files.push({ path: picture, contents });
    }
    if (video !== undefined) {
      const certificate = certifyPuzzle(puzzle, { actions });
      if (!certificate.certified) throw new InputError(`${path}: no certificate to film: ${certificate.reason}`);
      const film = new Video();
      film.onStep(env);
      for (const action of certificate.actions) {
        env.step([action]);
        film.onStep(env, [action]);
      }
      files.push({ path: video, contents: await film.gif() });
    }
    writeFiles(files);
    return shown;
  } finally {
    env.close();
  }
}

/** Films episodes as they are played. */

import { sceneOf } from '../../env/internal.ts';
import type { ParallelEnv } from '../../env/multi-agent.ts';
import { writeFile } from '../../env/node/write-file.ts';
import { DEFAULT_SPAN, type RenderOptions, render } from '../../env/render/render.ts';
import { offset } from '../../env/rules/torus.ts';
import type { Scene } from '../../env/tasks/task.ts';
import { PICTURE_MARK } from '../outputs.ts';
import { encodeGif, type Frame, withComment } from './gif.ts';

const MAX_FRAMES = 200;
const STEP_MILLISECONDS = 120;
/** How long the first and the last picture of an episode stay. */
const PAUSE_MILLISECONDS = 800;
/** As shares of the span: how far the body may stray, across and up, before the camera follows. */
const LEEWAY = [0.42, 0.18, 0.42];

export class Video {
  #frames: Frame[] = [];
  /** One call of `onStep` in this many is filmed. It doubles whenever the film is full. */
  #stride = 1;
  #calls = 0;
  #centre: [number, number, number] = [0, 0, 0];
  #latest: Frame | undefined;

  constructor(
    private readonly options: RenderOptions = {},
    private readonly maxFrames = MAX_FRAMES,
  ) {}

  /** Call after each reset, with no actions, and after each step. */
  readonly onStep = (env: ParallelEnv, actions?: ArrayLike<number>): void => {
    this.#follow(sceneOf(env), !actions);
    const isDue = this.#calls++ % this.#stride === 0;
    if (!isDue && !env.done) return;
    const scene = sceneOf(env);
    // A puzzle is framed whole, and so stands still by itself.
    const centre = scene.objective && this.options.span === undefined ? undefined : this.#centre;
    this.#latest = {
      canvas: render(scene, { centre, ...this.options }),
      milliseconds: !actions || env.done ? PAUSE_MILLISECONDS : STEP_MILLISECONDS,
    };
    if (isDue) this.#frames.push(this.#latest);
    if (this.#frames.length < this.maxFrames) return;
    this.#frames = this.#frames.filter((_, i) => i % 2 === 0);
    this.#stride *= 2;
  };

  /** It ends on the latest picture, even if that fell between frames. */
  async gif(): Promise<Uint8Array> {
    return withComment(await encodeGif([...new Set([...this.#frames, this.#latest as Frame])]), PICTURE_MARK);
  }

  async save(path: string): Promise<void> {
    writeFile(path, await this.gif());
  }

  /** A camera that mostly stands still is easier to watch, and makes a far smaller file. */
  #follow({ planet, bodies }: Scene, isReset: boolean): void {
    const { body = 0, span = DEFAULT_SPAN } = this.options;
    const { x, y, z } = bodies[body];
    const centre = this.#centre;
    const strayed = [offset(centre[0], x, planet.width), y - centre[1], offset(centre[2], z, planet.depth)];
    if (isReset || strayed.some((blocks, axis) => Math.abs(blocks) > LEEWAY[axis] * span)) this.#centre = [x, y, z];
  }
}

import type { Description } from '../env/core/description.ts';
import type { ResultLayout } from '../env/core/results.ts';
import { parseRenderOptions, type RenderRequest } from '../env/render/render.ts';
import type { Space } from '../env/spaces.ts';
import { InputError } from '../sim/input/errors.ts';
import { type Column, columnsOf } from './frame.ts';
import { type EnvRequest, MAX_PIXELS, Refusal, type Reply } from './protocol.ts';

/** The reply to `make`, but for the env's number. */
export interface Made {
  /** How many rows a result has, unless the request chose some. */
  rows: number;
  columns: Column[];
  observationSpace: Space;
  description: Description;
}

/** An env or a batch that the server keeps for a client. */
export interface Hosted {
  readonly made: Made;
  answer(request: EnvRequest, frames: Uint8Array[]): Reply | Promise<Reply>;
  close(): void | Promise<void>;
}

export function madeReply(rows: number, layout: ResultLayout, observationSpace: Space, description: Description): Made {
  return { rows, columns: columnsOf(layout), observationSpace, description };
}

/** The header of the reply to `render`, if so many worlds may be drawn at once. */
export function renderHeader({ options, text }: RenderRequest, worlds: number): object {
  const { width, height } = parseRenderOptions(options);
  if (text) return {};
  if (worlds * width * height > MAX_PIXELS) {
    throw new Refusal('limit', `a render draws at most ${MAX_PIXELS} pixels; ask for smaller pictures, or fewer envs`);
  }
  return { shape: [height, width, 3] };
}

export function expectFrames(frames: Uint8Array[], count: number, type: string): void {
  if (frames.length !== count) {
    throw new InputError(`this ${type} request takes ${count} frames after its header, not ${frames.length}`);
  }
}

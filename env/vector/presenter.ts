/** The public form of a batch's buffers: every array gains a first axis, with an entry for each env. */
import ndarray from 'ndarray';
import { type Buffers, type Observations, type ResultLayout, readObservation } from '../core/results.ts';

export type VectorObservations = Omit<Observations, 'text'> & { text: string[] };
export type VectorObservation = VectorObservations[keyof Observations];

/** Flags are `Uint8Array`s and other numbers `Float64Array`s. Groups such as `laws` nest, as in a single env. */
export interface VectorInfo {
  /** Flat: a run of `actionSpace.n` flags for each env. */
  action_mask: Uint8Array;
  action_result: Float64Array;
  is_success: Uint8Array;
  steps: Float64Array;
  [name: string]: InfoColumns[string];
}

interface InfoColumns {
  [name: string]: Uint8Array | Float64Array | InfoColumns;
}

export interface VectorReset<O = VectorObservation> {
  observation: O;
  info: VectorInfo;
}

export interface VectorStep<O = VectorObservation> extends VectorReset<O> {
  reward: Float64Array;
  terminated: Uint8Array;
  truncated: Uint8Array;
  /** With `autoreset: 'same-step'`: the last observation of each episode that has just ended, and zeros elsewhere. */
  finalObservation?: O;
  finalInfo?: VectorInfo;
}

/**
 * Builds the views of `buffers` once. The function returned brings what is not a view up to date. With `bodies`, each
 * observation has a second axis of that length.
 */
export function presenter<O>(layout: ResultLayout, buffers: Buffers, bodies?: number): () => VectorReset<O> {
  const { parts, infoFields } = layout;
  const rows = buffers.reward.length;
  const axes = bodies === undefined ? [rows] : [rows / bodies, bodies];
  const views = parts.flatMap(({ name, space }, i) =>
    space.type === 'box' ? [[name, ndarray(buffers.observation[i], [...axes, ...space.shape])] as const] : [],
  );
  const arrays = views.length === 1 ? views[0][1] : Object.fromEntries(views);
  const info = { action_mask: buffers.mask } as VectorInfo;
  const columns = infoFields.map(({ name, type }) => {
    const path = name.split('.');
    let group: InfoColumns = info;
    for (const key of path.slice(0, -1)) {
      group[key] ??= {};
      group = group[key] as InfoColumns;
    }
    const column = type === 'bool' ? new Uint8Array(rows) : new Float64Array(rows);
    group[path[path.length - 1]] = column;
    return column;
  });
  const texts = () => Array.from({ length: rows }, (_, row) => readObservation(layout, buffers, row, false));
  return () => {
    columns.forEach((column, field) => {
      for (let row = 0; row < rows; row++) column[row] = buffers.info[row * columns.length + field];
    });
    return { observation: (views.length > 0 ? arrays : texts()) as O, info };
  };
}

/** An encoder turns observations into the features that a model's first layer reads. */
import { z } from 'zod';
import { hook } from '../../env/rules/check-rules.ts';
import type { InputShape } from './rows.ts';

/** The default, which hands the standardised inputs straight to the first layer. */
export const LINEAR = 'linear';
/** The encoder of the first release's `blocks` runs. */
export const CONVOLUTION = 'convolution';
/** The default, on observations that are turned to the way that the body faces. */
export const EGOCENTRIC = 'egocentric';

export const BUILT_IN_ENCODERS: readonly string[] = [LINEAR, EGOCENTRIC, CONVOLUTION];
export const isLinear = (name: string): boolean => name === LINEAR || name === EGOCENTRIC;

export interface WeightSpec {
  shape: number[];
  /**
   * Its first values are uniform between these. By default a weight with one axis starts at 0, and any other keeps the
   * variance of its inputs, which are all its axes but the last.
   */
  range?: [number, number];
}

export type Weights<Tensor> = Readonly<Record<string, Tensor>>;

export interface EncoderInput<Tensor> {
  /** For `blocks`: the window's bytes as floats, with the axes row, channel, y, z and x. */
  readonly window: Tensor;
  /** `flat` or `self`, standardised, with the axes row and field. */
  readonly vector: Tensor;
}

/**
 * Write yours as an `Encoder<tf.Tensor>`. The type is a parameter because TensorFlow.js's declarations compile only
 * with `skipLibCheck`, which a program without an encoder should not need.
 */
export interface Encoder<Tensor = unknown> {
  /** A run stores this, and asks for an encoder of the same name when it is loaded or resumed. */
  readonly name: string;
  build(input: InputShape): {
    /** The model makes these, trains them and stores them with its own. */
    weights: Record<string, WeightSpec>;
    /** The number of features. */
    width: number;
    /** Gives `width` features for each row. Its tensors are freed for it. */
    encode(input: EncoderInput<Tensor>, weights: Weights<Tensor>): Tensor;
  };
}

/** What `build` must return. */
export const builtSchema = z.object({
  weights: z.record(
    z.string(),
    z.strictObject({ shape: z.array(z.int().min(1)), range: z.tuple([z.number(), z.number()]).optional() }),
  ),
  width: z.int().min(1),
  encode: hook,
});

/** A compiled surface rule. Numbers called `material`, `noise` and `list` index the tables of `SurfaceRule`. */
import type { NoiseParameters } from './noise.ts';
import type { Anchor } from './schema.ts';

export type Test =
  | { readonly kind: 'above_preliminary_surface' | 'hole' | 'steep' | 'temperature' }
  | { readonly kind: 'biome'; readonly list: number }
  | {
      readonly kind: 'noise_threshold';
      readonly noise: number;
      readonly min: number;
      readonly max: number;
      readonly is3d: boolean;
    }
  | {
      readonly kind: 'stone_depth';
      readonly offset: number;
      readonly multiplier: number;
      readonly secondaryRange: number;
      readonly ceiling: boolean;
    }
  | {
      readonly kind: 'vertical_gradient';
      readonly nameKey: number;
      readonly trueTo: Anchor;
      readonly falseFrom: Anchor;
    }
  | { readonly kind: 'water'; readonly offset: number; readonly multiplier: number; readonly addStoneDepth: boolean }
  | { readonly kind: 'y_above'; readonly anchor: Anchor; readonly multiplier: number; readonly addStoneDepth: boolean };

/** Sequences are flattened into lists of steps, and `not` into `inverted`. */
export type Step =
  | { readonly kind: 'block'; readonly material: number }
  | { readonly kind: 'bandlands' }
  | { readonly kind: 'condition'; readonly test: Test; readonly inverted: boolean; readonly steps: readonly Step[] };

/** Depends on neither seed nor planet, and never changes: any number of planets can share one. */
export interface SurfaceRule {
  readonly steps: readonly Step[];
  /** The names that `block` rules and `default_block` write, built in or not. */
  readonly materials: readonly string[];
  readonly noises: readonly { readonly nameKey: number; readonly parameters: NoiseParameters }[];
  readonly biomeLists: readonly ReadonlySet<string>[];
  readonly usesCeilings: boolean;
  /** The `absolute` height that stands for the planet's sea level or, in a file with no sea, for its floor. */
  readonly datum: { readonly at: 'sea' | 'floor'; readonly y: number };
}

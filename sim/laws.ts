import { z } from 'zod';
import { parseInput } from './errors.ts';

const process = z.boolean().default(true);

function ranged(standard: number, min: number, max: number): z.ZodDefault<z.ZodNumber> {
  const error = `must be a number from ${min} to ${max}`;
  return z.number({ error }).min(min, { error }).max(max, { error }).default(standard);
}

export const lawsSchema = z.strictObject({
  /** Water, lava, snow and sand move; soil soaks up water and passes it on. */
  flow: process,
  /** Water evaporates and boils; vapour rises, drifts, clouds over and rains. */
  vapour: process,
  /** Heat conducts; lava and fire give it off; water freezes, melts and quenches lava. */
  heat: process,
  /** The pressure field follows the blocks, and connected water finds one level. */
  pressure: process,
  /** Whatever is open to the sky follows the climate, and day and night. */
  sun: process,
  /** Highs and lows drift by, and the wind blows toward the lows. */
  weather: process,
  /** Ticks from dawn to dawn. */
  dayLength: ranged(1200, 64, 1_000_000).refine(Number.isInteger, 'must be a whole number of ticks'),
  // Multiples of the standard rate.
  sunStrength: ranged(1, 0, 4),
  flowRate: ranged(1, 0.1, 4),
  seepage: ranged(1, 0, 2),
  conductivity: ranged(1, 0, 2),
  evaporation: ranged(1, 0, 8),
  wind: ranged(1, 0, 1.5),
  growth: ranged(1, 0, 8),
  // Degrees Celsius.
  freezingPoint: ranged(0, -20, 20),
  boilingPoint: ranged(100, 50, 200),
  /** Added to the climate everywhere. */
  warmth: ranged(0, -40, 40),
});

export type Laws = z.output<typeof lawsSchema>;

export function resolveLaws(laws: Partial<Laws> = {}): Laws {
  return parseInput(lawsSchema, laws, 'laws');
}

/** A law that is left out, or undefined, keeps its value. */
export function changeLaws(laws: Laws, changes: Partial<Laws>): Laws {
  const named = Object.entries(parseInput(z.looseObject({}), changes, 'laws'));
  return resolveLaws({ ...laws, ...Object.fromEntries(named.filter(([, value]) => value !== undefined)) });
}

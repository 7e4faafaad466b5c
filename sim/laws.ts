/** The dynamics parameters of a planet, one row each, and how a set of them is checked and stored. */
import { z } from 'zod';
import { parseInput } from './errors.ts';

interface Row<Value> {
  readonly name: string;
  /** The value that holds unless another is given. */
  readonly standard: Value;
  /**
   * For a law that the first release lacked: the value that gives that release's physics. Stored records leave the law
   * out at this value, so that older hashes and snapshots still hold.
   */
  readonly formerly?: Value;
}

interface NumberLaw extends Row<number> {
  readonly min: number;
  readonly max: number;
  readonly whole?: boolean;
  /** Whether the option `lawSplit` scales it. The draws are made in the order of the rows. */
  readonly varied?: boolean;
}

/** A switch, or a number within bounds. */
export type Law = Row<boolean> | NumberLaw;

/** Hashes hold the laws in this order, so a new one goes last. */
const TABLE = [
  // Water, lava, snow and sand move; soil soaks up water and passes it on.
  { name: 'flow', standard: true },
  // Water evaporates and boils; vapour rises, drifts, clouds over and rains.
  { name: 'vapour', standard: true },
  // Heat conducts; lava and fire give it off; water freezes, melts and quenches lava.
  { name: 'heat', standard: true },
  // The pressure field follows the blocks, and connected water finds one level.
  { name: 'pressure', standard: true },
  // Whatever is open to the sky follows the climate, and day and night.
  { name: 'sun', standard: true },
  // Highs and lows drift by, and the wind blows toward the lows.
  { name: 'weather', standard: true },
  // The ticks from dawn to dawn.
  { name: 'dayLength', standard: 1200, min: 64, max: 1_000_000, whole: true },
  // These seven are multiples of the standard rate.
  { name: 'sunStrength', standard: 1, min: 0, max: 4, varied: true },
  { name: 'flowRate', standard: 1, min: 0.1, max: 4, varied: true },
  { name: 'seepage', standard: 1, min: 0, max: 2, varied: true },
  { name: 'conductivity', standard: 1, min: 0, max: 2, varied: true },
  { name: 'evaporation', standard: 1, min: 0, max: 8, varied: true },
  { name: 'wind', standard: 1, min: 0, max: 1.5, varied: true },
  { name: 'growth', standard: 1, min: 0, max: 8 },
  // These three are in degrees Celsius. `warmth` is added to the climate everywhere.
  { name: 'freezingPoint', standard: 0, min: -20, max: 20 },
  { name: 'boilingPoint', standard: 100, min: 50, max: 200 },
  { name: 'warmth', standard: 0, min: -40, max: 40 },
] as const satisfies readonly Law[];

export const LAWS: readonly Law[] = TABLE;

export type Laws = {
  [Each in (typeof TABLE)[number] as Each['name']]: Each['standard'] extends boolean ? boolean : number;
};

/** The table as the first release had it, which the `-v0` tasks and stored files go by. */
export const FIRST_LAWS: readonly Law[] = LAWS.map(
  (law) => ({ ...law, standard: law.formerly ?? law.standard }) as Law,
);

function schemaOf(law: Law): z.ZodType {
  if (!('min' in law)) return z.boolean().default(law.standard);
  const error = `must be a ${law.whole ? 'whole ' : ''}number from ${law.min} to ${law.max}`;
  return (law.whole ? z.int({ error }) : z.number({ error }))
    .min(law.min, { error })
    .max(law.max, { error })
    .default(law.standard);
}

/** Checks a set of laws against a table that holds at least the planet's, and fills in those left out. */
export const lawsSchemaOf = (table: readonly Law[]): z.ZodType<Laws, Partial<Laws>> =>
  z.strictObject(Object.fromEntries(table.map((law) => [law.name, schemaOf(law)]))) as z.ZodType as z.ZodType<
    Laws,
    Partial<Laws>
  >;

export const lawsSchema = lawsSchemaOf(LAWS);

/** Reads what `storeLaws` gave. */
export const storedLawsSchema = lawsSchemaOf(FIRST_LAWS);

/** The laws as hashes and snapshots hold them. */
export function storeLaws(laws: Laws): Partial<Laws> {
  const values: Record<string, boolean | number> = laws;
  const kept = LAWS.filter(({ name, formerly }) => values[name] !== formerly);
  return Object.fromEntries(kept.map(({ name }) => [name, values[name]]));
}

export function resolveLaws(laws: Partial<Laws> = {}): Laws {
  return parseInput(lawsSchema, laws, 'laws');
}

/** A law that is left out, or undefined, keeps its value. */
export function changeLaws(laws: Laws, changes: Partial<Laws>): Laws {
  const named = Object.entries(parseInput(z.looseObject({}), changes, 'laws'));
  return resolveLaws({ ...laws, ...Object.fromEntries(named.filter(([, value]) => value !== undefined)) });
}

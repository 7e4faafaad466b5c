/** The one action space of all tasks, and the geometry that it speaks of. */

/** Maps each name of a list to its position. */
export const numbered = <Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> =>
  Object.fromEntries(names.map((name, index) => [name, index])) as Record<Name, number>;

/** Checkpoints and recordings depend on these numbers: a change needs new task ids. */
export const ACTIONS = [
  'noop',
  'north',
  'east',
  'south',
  'west',
  'turn',
  'swim_up',
  'swim_down',
  'dig_ahead',
  'dig_ahead_below',
  'dig_below',
  'dig_above',
  'place_ahead',
  'place_ahead_below',
  'place_below',
  'place_above',
  'pour_ahead',
  'pour_ahead_below',
  'pour_below',
  'scoop',
  'drink',
  'eat',
  'plant',
  'place_table',
  'light_fire',
  'craft_pickaxe',
  'craft_bucket',
] as const;
export const ACTION = numbered(ACTIONS);

export const RESULTS = ['ok', 'blocked', 'no_target', 'needs_tool', 'needs_items', 'needs_table', 'no_room'] as const;
export const RESULT = numbered(RESULTS);

export const FACINGS = ['north', 'east', 'south', 'west'] as const;
export const DX: readonly number[] = [0, 1, 0, -1];
export const DZ: readonly number[] = [-1, 0, 1, 0];

/** The cells within reach. The dig, place and pour actions come in this order. */
export const AIMS = ['ahead', 'ahead_below', 'below', 'above', 'here'] as const;
export const AIM = numbered(AIMS);
export const AIM_FORWARD: readonly number[] = [1, 1, 0, 0, 0];
export const AIM_UP: readonly number[] = [0, -1, -1, 1, 0];

/** What all the tables of rules share: a row has a name, and its number is its place. */

export interface Row {
  readonly name: string;
}

/** Maps each name of a list to its position. */
export const numbered = <Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> =>
  Object.fromEntries(names.map((name, index) => [name, index])) as Record<Name, number>;

export const namesOf = <Each extends Row>(rows: readonly Each[]): Each['name'][] => rows.map(({ name }) => name);

/** A change with the name of a row takes that row's place, and any other goes last. So no row is ever renumbered. */
export function amend<Each extends Row>(rows: readonly Each[], changes: readonly Each[] = []): Each[] {
  return [...new Map([...rows, ...changes].map((row) => [row.name, row])).values()];
}

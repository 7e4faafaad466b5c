/** Sample sizes: small under `npm test`, and full when `worlds.slow.ts` runs the same tests again. */
let isFull = false;

export function useFullSizes(): void {
  isFull = true;
}

export const sized = <T>(small: T, full: T): T => (isFull ? full : small);

/** The first `count` of the cases, or at full size all of them. */
export const some = <T>(count: number, cases: readonly T[]): readonly T[] => sized(cases.slice(0, count), cases);

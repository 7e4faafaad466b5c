/**
 * Crafter's score, from 0 to 100: exp(mean ln(1 + percent)) - 1. `percents` holds, for each achievement, the percentage
 * of episodes that earned it. A rare achievement lifts it more than a common one made commoner.
 */
export function crafterScore(percents: readonly number[]): number {
  return Math.expm1(percents.reduce((sum, percent) => sum + Math.log1p(percent), 0) / percents.length);
}

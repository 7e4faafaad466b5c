import type { Body } from '../../env/rules/body.ts';

/** Cells that share a key are 64 blocks apart, which is further than a probe's planet is wide. */
const keyOf = (deed: number, x: number, y: number, z: number): number =>
  (deed << 20) | ((y & 255) << 12) | ((z & 63) << 6) | (x & 63);

/** Counts the steps since a body last entered a new cell, or did something new to one. */
export class Novelty {
  staleSteps = 0;
  readonly #seen = new Set<number>();

  /** Called after each step. */
  note(bodies: readonly Body[]): void {
    const seen = this.#seen;
    const before = seen.size;
    for (const body of bodies) {
      seen.add(keyOf(0, body.x, body.y, body.z));
      if (body.target >= 0) seen.add(keyOf(body.action, body.targetX, body.targetY, body.targetZ));
    }
    this.staleSteps = seen.size > before ? 0 : this.staleSteps + 1;
  }
}

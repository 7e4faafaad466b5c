/** What a benchmark case is made of. */

export interface Target {
  /** The key of another figure. The target is then on this figure divided by that one, round by round. */
  readonly per?: string;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** Worth reaching, beyond the bound above. */
  readonly goal?: number;
}

/** One number from one round. */
export interface Figure extends Target {
  /** Unique among all cases. */
  readonly key: string;
  readonly label: string;
  readonly value: number;
  readonly unit: string;
}

export type Clock = 'wall' | 'cpu';

export class Stopwatch {
  /** `seconds` is how long each rate is measured for. */
  constructor(
    readonly seconds: number,
    readonly clock: Clock,
  ) {}

  /** The clock's reading, in seconds. */
  now(): number {
    if (this.clock === 'wall') return performance.now() / 1000;
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  }

  /** Units of work a second. `work` returns how many it did, and should take a millisecond or more. */
  rate(work: () => number): number {
    const start = this.now();
    let units = 0;
    let elapsed: number;
    do {
      units += work();
      elapsed = this.now() - start;
    } while (elapsed < this.seconds);
    return units / elapsed;
  }

  /** The same for work on other threads, which only the wall clock can time. */
  async wallRate(work: () => Promise<number>): Promise<number> {
    const start = performance.now();
    let units = 0;
    let elapsed: number;
    do {
      units += await work();
      elapsed = (performance.now() - start) / 1000;
    } while (elapsed < this.seconds);
    return units / elapsed;
  }
}

/** Measures once. It is called for every round, the first time only to warm up. */
export type Round = (stopwatch: Stopwatch) => Figure[] | Promise<Figure[]>;

/** Sets a case up, untimed, in a process of its own. */
export type Benchmark = () => Round | Promise<Round>;

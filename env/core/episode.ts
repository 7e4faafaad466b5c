/** Everything about a running episode. Its task sees it as a `Scene`. */
import type { Planet } from '../../sim/planet.ts';
import { Random } from '../../sim/random.ts';
import type { Terrain } from '../../sim/terrain/terrain.ts';
import type { Config } from '../options.ts';
import { Body } from '../rules/body.ts';
import type { Rulebook } from '../rules/rules.ts';
import type { Plot, Scene } from '../tasks/task.ts';
import type { Setting } from './settings.ts';

export class Episode implements Scene {
  seed = 0n;
  steps = 0;
  layout = new Random(0n, 'layout');
  random = new Random(0n, 'episode');
  plots: Plot[] = [];
  readonly bodies: Body[];
  state: unknown;

  constructor(
    readonly planet: Planet,
    readonly rules: Rulebook,
    public setting: Setting,
  ) {
    this.bodies = Array.from({ length: setting.bodies }, (_, index) => new Body(index, rules));
  }

  get config(): Config {
    return this.setting.config;
  }

  get terrain(): Terrain | undefined {
    return this.setting.terrain;
  }

  get maxSteps(): number {
    return this.setting.config.maxSteps;
  }

  /** A random stream that belongs to a seed within this env's `stream` and `split`. */
  streamOf(seed: bigint, name: string): Random {
    const { stream, split } = this.config;
    return new Random(seed, split === undefined ? `${name}/${stream}` : `${name}/${stream}/${split}`);
  }

  begin(seed: bigint, worldSeed: bigint): void {
    this.seed = seed;
    this.steps = 0;
    this.layout = new Random(worldSeed, 'layout');
    this.random = this.streamOf(seed, 'episode');
    this.plots = [];
    this.state = undefined;
    for (const body of this.bodies) Object.assign(body, new Body(body.index, this.rules));
  }
}

import { ACTION, type Env, make, type Puzzle } from '../../../index.ts';

/** A pond, a plug of clay and a basin. One dig wins it. */
export const example = (changes: object = {}): Puzzle => ({
  version: 1,
  columns: {
    '#': { top: 9, cover: ['bricks'] },
    '.': { top: 8, cover: ['bricks'] },
    '~': { top: 6, cover: ['bricks'], water: 128 },
    d: { top: 8, cover: ['clay', 'bricks'] },
    b: { top: 6, cover: ['basin_marker'] },
  },
  rows: ['#####', '#~db#', '#...#', '#####'],
  blocks: [{ from: [1, 12, 2], to: [1, 12, 2], material: 'glass' }],
  regions: { basin: { from: [3, 7, 1], to: [3, 8, 1] } },
  start: { at: [2, 9, 2], facing: 'north', items: { wood: 2 } },
  laws: { weather: false },
  goal: { region: 'basin', measure: 'water', atLeast: 24 },
  maxSteps: 60,
  ...changes,
});

/** The same works in the corner of a planet of so many columns. */
export const widened = (width: number, depth: number, changes: object = {}): Puzzle =>
  example({ rows: Array.from({ length: depth }, (_, z) => (example().rows[z] ?? '').padEnd(width, '#')), ...changes });

export function begin(puzzle: unknown, options: object = {}) {
  const env = make('Puzzle-v0', options);
  env.reset({ seed: 0, options: { puzzle } });
  return env;
}

/** Takes the actions and then waits, to the end of the episode. */
export function playOut(env: Env<unknown>, actions: readonly number[] = []) {
  const rewards: number[] = [];
  for (;;) {
    const result = env.step(actions[rewards.length] ?? ACTION.noop);
    rewards.push(result.reward);
    if (result.terminated || result.truncated) return { ...result, rewards, won: result.info.is_success };
  }
}

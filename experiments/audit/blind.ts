/** The blind probe: how often can a task be won with eyes shut? */

import { Random } from '../../sim/random.ts';
import type { Heat } from './arena.ts';
import { drawProgram, replays, vary } from './families.ts';
import type { Program } from './program.ts';
import { type Cheat, findCheat, type SearchPlan } from './search.ts';

// biome-ignore format: one race a line
const FIRST_RACE: readonly Heat[] = [[1, 2], [0.3, 2], [0.12, 4], [0.04, 12], [0.012, 24]];
// biome-ignore format: one race a line
const LATER_RACE: readonly Heat[] = [[1, 4], [0.4, 8], [0.15, 16], [0.06, 32]];
/** After the first race, the best programs race their variants so many times. */
const GENERATIONS = 4;
/** The variants in each generation, as a share of the first field. */
const VARIANT_SHARE = 0.06;
/** Short episodes leave room for few programs, so the draws for a new one are limited. */
const DRAWS_PER_PROGRAM = 20;

/** Searches open-loop programs on training worlds, and gives the best with its success rate on test worlds. */
export function bestBlindProgram(task: string, plan: SearchPlan): Cheat {
  return findCheat(task, plan, (arena, lore) => {
    const random = new Random(plan.seed, 'blind');
    const tried = new Set<string>();
    const drawNew = (count: number, draw: () => Program): Program[] => {
      const programs: Program[] = [];
      for (let draws = 0; programs.length < count && draws < DRAWS_PER_PROGRAM * count; draws++) {
        const program = draw();
        const before = tried.size;
        if (tried.add(program.key(lore.maxSteps)).size > before) programs.push(program);
      }
      return programs;
    };

    const field = [...replays(lore), ...drawNew(plan.programs, () => drawProgram(lore, random))];
    let { best, hasWon } = arena.race(field, FIRST_RACE);
    for (let generation = 0; hasWon && generation < GENERATIONS; generation++) {
      const parents = best;
      const parent = () => parents[random.int(1 + random.int(parents.length))];
      const variants = drawNew(VARIANT_SHARE * plan.programs, () => vary(parent(), parent(), lore, random));
      const race = arena.race([...parents, ...variants], LATER_RACE);
      hasWon = race.hasWon;
      if (hasWon) best = race.best;
    }
    return { best: best[0], program: best[0].describe(lore.actionNames, lore.maxSteps) };
  });
}

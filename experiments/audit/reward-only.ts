/** The reward-only probe: how often can a task be won by climbing its shaped reward, with the window hidden? */

import { ACTION } from '../../env/rules/actions.ts';
import { Random } from '../../sim/random.ts';
import type { Contestant, Heat, Moves } from './arena.ts';
import { drawEnding, line, sweep } from './families.ts';
import { type Lore, WALKS } from './lore.ts';
import { describePieces, Program, runsOf } from './program.ts';
import { type Cheat, findCheat, type SearchPlan } from './search.ts';

// biome-ignore format: one race a line
const RACE: readonly Heat[] = [[1, 2], [0.4, 2], [0.2, 6], [0.08, 14], [0.03, 32]];
/** The climbers that race, as a share of the blind probe's programs. They differ in fewer ways. */
const CLIMBER_SHARE = 0.15;
const ROUNDING = 1e-9;

/** Goes wherever the reward rises, and does there whatever pays. */
class Climber implements Contestant {
  /** Played until something first pays, for a reward that is flat at the start. */
  readonly #roam: Program | undefined;
  /** Whether it digs at what blocks a step. */
  readonly #tunnels: boolean;
  /** What it tries where no step pays, and in how many facings. */
  readonly #verbs: number[];
  readonly #facings: number;
  /** Whether it looks for more once a verb has paid. */
  readonly #goesOn: boolean;
  /** Played once nothing pays. Without one it starts over. */
  readonly #ending: Program | undefined;

  constructor(lore: Lore, random: Random) {
    this.#roam = random.int(3) === 0 ? random.pick([line, sweep])(lore, random) : undefined;
    this.#tunnels = random.int(4) === 0;
    this.#verbs = [...new Set(Array.from({ length: random.between(1, 4) }, () => lore.verb(random)))];
    this.#facings = random.pick([1, 1, 4]);
    this.#goesOn = random.int(2) === 0;
    this.#ending = random.int(4) === 0 ? undefined : new Program([], drawEnding(lore, random));
  }

  /** Takes a step, and takes it back unless it paid. */
  *#tryStep(way: number): Moves<boolean> {
    let step = yield WALKS[way];
    if (!step.worked && this.#tunnels && (yield ACTION.dig_ahead).worked) step = yield WALKS[way];
    if (step.reward > ROUNDING) return true;
    if (step.worked) yield WALKS[(way + 2) & 3];
    return false;
  }

  /** It ends where no step pays, and says whether any did. */
  *#walkUphill(): Moves<boolean> {
    let hasRisen = false;
    for (let way = 0, failures = 0; failures < WALKS.length; ) {
      if (yield* this.#tryStep(way)) [hasRisen, failures] = [true, 0];
      else [way, failures] = [(way + 1) & 3, failures + 1];
    }
    return hasRisen;
  }

  /** Does the first verb that pays for as long as it pays, and says whether there was one. */
  *#work(): Moves<boolean> {
    for (let facing = 0; facing < this.#facings; facing++) {
      if (facing > 0) yield ACTION.turn;
      for (const verb of this.#verbs) {
        let times = 0;
        while ((yield verb).reward > ROUNDING) times++;
        if (times > 0) return true;
      }
    }
    return false;
  }

  *play(): Moves {
    for (;;) {
      for (const action of this.#roam?.play() ?? []) if ((yield action).reward > ROUNDING) break;
      // What has just paid may be the start of the work, such as the top of a well.
      let hasWorked = this.#roam !== undefined && (yield* this.#work());
      while (!hasWorked || this.#goesOn) {
        const hasRisen = yield* this.#walkUphill();
        hasWorked = yield* this.#work();
        if (!hasRisen && !hasWorked) break;
      }
      if (this.#ending) yield* this.#ending.play();
    }
  }

  describe({ actionNames, maxSteps }: Lore): string {
    const stages = [
      this.#roam && `${this.#roam.describe(actionNames, maxSteps)} until paid`,
      `${this.#tunnels ? 'tunnel' : 'walk'} where the reward rises`,
      `try ${describePieces(runsOf(this.#verbs), actionNames)}${this.#facings > 1 ? ' in each facing' : ''}`,
      this.#goesOn && 'again while anything pays',
      this.#ending?.describe(actionNames, maxSteps) ?? 'start over',
    ];
    return stages.filter(Boolean).join('; ');
  }
}

/** Searches ways of climbing the reward on training worlds, and gives the best with its success rate on test worlds. */
export function bestRewardClimber(task: string, plan: SearchPlan): Cheat {
  return findCheat(task, plan, (arena, lore) => {
    const random = new Random(plan.seed, 'reward-only');
    const field = Array.from({ length: Math.ceil(CLIMBER_SHARE * plan.programs) }, () => new Climber(lore, random));
    const [best] = arena.race(field, RACE).best;
    return { best, program: best.describe(lore) };
  });
}

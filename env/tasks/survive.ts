import { ITEM } from '../rules/items.ts';
import { ACHIEVEMENTS, type Step } from './survive/achievements.ts';
import { type Marks, markLastAction, markRain, noMarks } from './survive/marks.ts';
import { standOnHabitableLand } from './survive/start.ts';
import { Surroundings } from './survive/surroundings.ts';
import { defineTask } from './task.ts';
import { type Version, versioned } from './versions.ts';

export interface SurviveState {
  /** Bit i is set once `ACHIEVEMENTS[i]` has been earned. */
  earned: number;
  /** The body's heat before the last tick. */
  heatBefore: number;
  marks: Marks;
}

/** Wild plants bear food, but no seeds. */
const SEEDS = 3;

/** Filled and read within one step, so all envs of a thread can share it. */
const around = new Surroundings();

export const survive = (version: Version) =>
  defineTask<SurviveState>({
    ...versioned('Survive', version),
    goal: `Stay alive, and earn each of these achievements once: ${ACHIEVEMENTS.map(({ name }) => name).join(', ')}.`,
    maxSteps: 10_000,
    defaults: { planet: 'earth' },

    setup(scene) {
      const [body] = scene.bodies;
      standOnHabitableLand(scene, body);
      body.items[ITEM.seeds] = SEEDS;
      return { earned: 0, heatBefore: body.heat, marks: noMarks() };
    },

    update({ planet, bodies }, state) {
      const body = bodies[0];
      markLastAction(planet, body, state.marks);
      state.heatBefore = body.heat;
      around.readBefore(planet, body);
    },

    reward({ planet }, state, body) {
      const { heatBefore, marks } = state;
      const step: Step = { planet, body, heatBefore, marks, around };
      around.readAfter(planet);
      let reward = 0;
      for (let i = 0; i < ACHIEVEMENTS.length; i++) {
        if ((state.earned >> i) & 1 || !ACHIEVEMENTS[i].isMet(step)) continue;
        state.earned |= 1 << i;
        reward++;
      }
      markRain(planet, around, marks);
      return reward;
    },

    info: {
      fields: ACHIEVEMENTS.map(({ name }) => ({ name: `achievements.${name}`, type: 'bool' })),
      write(_scene, { earned }, _body, out, offset) {
        for (let i = 0; i < ACHIEVEMENTS.length; i++) out[offset + i] = (earned >> i) & 1;
      },
    },
  });

import { describe, expect, it } from 'vitest';
import { noop } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { coldNight, REFUGES, seekRefuge } from '../../../agents/scripted/cold-night.ts';
import { Engine } from '../../../env/core/engine.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import type { Tundra } from '../../../env/tasks/cold-night.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { playOn } from '../support.ts';

const TASK = 'ColdNight-v1';
const FEW = { seed: 0, episodes: 2 };

describe(TASK, () => {
  it.each(Object.entries(REFUGES))('can be lived through by the %s alone, and only with heat on', (_, refuge) => {
    expect(playEpisodes(TASK, {}, seekRefuge([refuge]), FEW).successRate).toBe(1);
    expect(playEpisodes(TASK, { laws: { heat: false } }, seekRefuge([refuge]), FEW).successRate).toBe(0);
  });

  it('can sink a bather, who lives by swimming up', () => {
    const taken: number[] = [];
    const { successRate } = playEpisodes(TASK, {}, seekRefuge([REFUGES.spring]), {
      seed: 13,
      episodes: 1,
      onStep: (_env, actions) => taken.push(...(actions ?? [])),
    });
    expect(taken).toContain(ACTION.swim_up);
    expect(successRate).toBe(1);
  });

  it.each(['easy', 'normal'] as const)('pays at dawn, and kills an idle body before, at %s', (difficulty) => {
    const engine = new Engine(TASK, { difficulty });
    playOn(engine, coldNight, 0n);
    expect(engine.planet.dayPhase).toBe(0);
    expect(engine.bodies[0]).toMatchObject({ reward: 1, terminated: true, truncated: false });
    playOn(engine, noop, 0n);
    expect(engine.bodies[0]).toMatchObject({ health: 0, reward: 0, terminated: true });
  });

  it('has a spring that only its magma keeps from freezing', () => {
    const springAfterADay = (keepMagma: boolean): number => {
      const engine = new Engine(TASK);
      engine.reset(0n);
      const { planet } = engine;
      const [[x, z]] = (engine.episode.state as Tundra).refuges;
      const surface = engine.bodies[0].y - 1;
      for (let cell = 0; cell < 50 && !keepMagma; cell++) {
        const at = [
          x - 2 + (cell % 5),
          surface - 1 - Math.floor(cell / 25),
          z - 2 + (Math.floor(cell / 5) % 5),
        ] as const;
        if (planet.materialAt(...at) === MATERIAL.magma_block) planet.set(...at, { material: 'stone', celsius: 0 });
      }
      planet.tick(2 * engine.episode.maxSteps);
      return planet.materialAt(x, surface, z);
    };
    expect([springAfterADay(true), springAfterADay(false)]).toEqual([MATERIAL.water, MATERIAL.ice]);
  });
});

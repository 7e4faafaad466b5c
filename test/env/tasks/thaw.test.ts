import { describe, expect, it } from 'vitest';
import { evaluate, playEpisode } from '../../../agents/rollout.ts';
import { thaw } from '../../../agents/scripted/thaw.ts';
import { thawShortcuts } from '../../../agents/shortcuts/thaw.ts';
import { Engine } from '../../../env/engine.ts';
import { MATERIAL } from '../../../sim/materials.ts';

const TASK = 'Thaw-v0';
const FEW = { seed: 0, episodes: 3 };

function countInGullies({ planet, scene }: Engine, material: number): number {
  const y = scene.plots[0].y + 2;
  const cells = Array.from({ length: planet.width * planet.depth }, (_, cell) => cell);
  return cells.filter((cell) => planet.materialAt(cell % planet.width, y, Math.floor(cell / planet.width)) === material)
    .length;
}

describe(TASK, () => {
  it('melts nothing by itself', () => {
    const engine = new Engine(TASK);
    engine.reset(0n);
    const ice = countInGullies(engine, MATERIAL.ice);
    engine.planet.tick(engine.config.maxSteps);
    expect(ice).toBeGreaterThan(0);
    expect(countInGullies(engine, MATERIAL.ice)).toBe(ice);
  });

  it('fills the basin with what was ice, and makes no water', () => {
    const engine = new Engine(TASK);
    engine.reset(0n);
    const [ice, totals] = [countInGullies(engine, MATERIAL.ice), engine.planet.totals()];
    expect(playEpisode(engine, thaw, 0n)).toMatchObject({ success: 1, return: 1 });
    expect(countInGullies(engine, MATERIAL.ice)).toBeLessThanOrEqual(ice - 2);
    expect(engine.planet.totals()).toEqual(totals);
  });

  it.each(['heat', 'flow'])('cannot be won with %s off', (law) => {
    expect(evaluate(TASK, { difficulty: 'easy', laws: { [law]: false } }, thaw, FEW).successRate).toBe(0);
  });

  it('needs the crack patched: the same play wins only where there is none', () => {
    const careless = thawShortcuts['leave the crack open'];
    expect(evaluate(TASK, { difficulty: 'easy' }, careless, FEW).successRate).toBe(1);
    expect(evaluate(TASK, {}, careless, FEW).successRate).toBe(0);
  });
});

import { describe, expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { seatOf } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { crossLava } from '../../../agents/scripted/cross-lava.ts';
import { crossLavaShortcuts } from '../../../agents/shortcuts/cross-lava.ts';
import { Engine } from '../../../env/core/engine.ts';
import { sceneOf } from '../../../env/internal.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { playOn } from '../support.ts';

const TASK = 'CrossLava-v1';
const FEW = { seed: 0, episodes: 2 };

describe(TASK, () => {
  it('is crossed on stone that the water made, unhurt, and no water is lost', () => {
    const engine = new Engine(TASK);
    const floors = new Set<number>();
    let totals: unknown;
    const { success } = playOn(engine, crossLava, 0n, ({ planet, bodies: [body] }) => {
      totals ??= planet.totals();
      floors.add(planet.materialAt(body.x, body.y - 1, body.z));
      expect(body.health).toBe(1);
    });
    expect(success).toBe(1);
    expect(floors).toContain(MATERIAL.obsidian);
    expect(engine.planet.totals()).toEqual(totals);
  });

  it('cannot be crossed when water does not quench', () => {
    expect(playEpisodes(TASK, { difficulty: 'easy' }, crossLava, FEW).successRate).toBe(1);
    expect(playEpisodes(TASK, { difficulty: 'easy', laws: { heat: false } }, crossLava, FEW).successRate).toBe(0);
  });

  it('kills a body that wades even the narrowest moat', () => {
    const engine = new Engine(TASK, { difficulty: 'easy' });
    playOn(engine, crossLavaShortcuts['wade through'], 0n);
    expect(engine.bodies[0]).toMatchObject({ health: 0, terminated: true, success: false });
  });

  it('stops a bridge builder only for want of a pickaxe', () => {
    const bridge = crossLavaShortcuts['bridge over'];
    const equipped: Policy = {
      ...bridge,
      create(description, seed) {
        const { env } = seatOf(description);
        sceneOf(env).bodies[0].pickaxe = 1;
        const player = bridge.create(description, seed);
        return { act: (turn) => player.act({ ...turn, observation: env.observe()[0].observation }) };
      },
    };
    expect(playEpisodes(TASK, {}, bridge, FEW).successRate).toBe(0);
    expect(playEpisodes(TASK, {}, equipped, FEW).successRate).toBeGreaterThan(0.5);
  });
});

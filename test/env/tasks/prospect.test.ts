import { describe, expect, it } from 'vitest';
import { make } from '../../../env/env.ts';
import { CHANNEL } from '../../../env/observations/window.ts';
import { IMPURITY, materialOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';

const TASK = 'Prospect-v1';

describe(TASK, () => {
  it.each(['easy', 'normal'] as const)(
    'has exactly one diamond, at the depth that its goal names, at %s',
    (difficulty) => {
      const env = make(TASK, { difficulty });
      const { width, height, depth } = env.planet;
      const words = new Uint32Array(width * height * depth);
      expect(env.describe().goal).toContain('3 to 6');
      for (let seed = 0; seed < 15; seed++) {
        env.reset({ seed });
        env.planet.readWords(0, 0, 0, width, height, depth, words);
        const isOre = (word: number) => materialOf(word) === MATERIAL.diamond_ore;
        expect(words.filter(isOre)).toHaveLength(1);
        expect([3, 4, 5, 6]).toContain(Math.floor(words.findIndex(isOre) / (width * depth)));
      }
    },
  );

  it('starts with the trace in sight but not the ore, when easy', () => {
    const env = make(TASK, { difficulty: 'easy' });
    for (let seed = 0; seed < 40; seed++) {
      const { data } = env.reset({ seed }).observation.window;
      const cells = data.length / 6;
      const channel = (index: number) => data.subarray(index * cells, (index + 1) * cells);
      expect(channel(CHANNEL.material).includes(MATERIAL.diamond_ore)).toBe(false);
      expect(channel(CHANNEL.impurity).includes(IMPURITY.diamond)).toBe(true);
    }
  });

  it('refuses planet options, which it would not heed', () => {
    expect(() => make(TASK, { planet: { preset: 'pocket', size: 3 } })).toThrow(
      'planet.size: this task draws its own land',
    );
  });
});

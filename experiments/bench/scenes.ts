/** What a tick costs in each scene of the physics, over the whole of the scene. */
import { SCENES } from '../figures/scenes/index.ts';
import { runUntil } from '../figures/scenes/scene.ts';
import type { Benchmark } from './measure.ts';

export const scenes: Benchmark = () => {
  const plays = SCENES.map((scene) => {
    const planet = scene.build();
    const start = planet.save();
    const end = Math.max(...scene.moments);
    const play = (): number => {
      planet.restore(start);
      runUntil(scene, planet, end);
      return end - start.time;
    };
    return { name: scene.name, play };
  });
  return (stopwatch) =>
    plays.map(({ name, play }) => ({
      key: `scene-${name}`,
      label: `A tick of the scene \`${name}\``,
      value: 1e6 / stopwatch.rate(play),
      unit: 'µs',
    }));
};

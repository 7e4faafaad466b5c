/** The largest map that RPG Maker can draw: how long it takes to load, and how fast it steps. */

import { make } from '../../env/env.ts';
import { sceneOf } from '../../env/internal.ts';
import { exportMap } from '../../sim/rpg-maker/export.ts';
import type { Benchmark } from './measure.ts';
import { randomEpisodes, stepRate } from './steps.ts';

/** The land round a spawn on `earth`, as the text of its files. */
function largestMap(): { map: string; legend: string } {
  const env = make('Sandbox-v1', { planet: 'earth' });
  env.reset({ seed: 0 });
  const { x, z } = sceneOf(env).bodies[0];
  const { map, legend } = exportMap(env.planet, { x: x - 128, z: z - 128 });
  return { map: JSON.stringify(map), legend: JSON.stringify(legend) };
}

export const maps: Benchmark = () => {
  const files = largestMap();
  const episode = randomEpisodes(make('Map-v1', files));
  let rounds = 0;
  return (stopwatch) => {
    // Another name in each round, so that nothing is left over from the load before.
    files.map = JSON.stringify({ ...JSON.parse(files.map), displayName: `Round ${++rounds}` });
    const start = stopwatch.now();
    const env = make('Map-v1', files);
    env.reset({ seed: 0 });
    const seconds = stopwatch.now() - start;
    env.close();
    return [
      {
        key: 'map-load',
        label: 'Loading a 256 x 256 map, to the first observation',
        value: seconds,
        unit: 's',
        atMost: 1,
      },
      stepRate('map-steps', '`Map-v1` on a 256 x 256 map', stopwatch.rate(episode), { per: 'survive', atLeast: 1 }),
    ];
  };
};

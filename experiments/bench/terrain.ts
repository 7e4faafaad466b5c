/** World generation, with every stage on. */
import { LAYER_CELLS } from '../../sim/blocks/word.ts';
import { createTerrain } from '../../sim/terrain/index.ts';
import type { Benchmark } from './measure.ts';

/** A walker's live region takes in a row of this many new chunks at a time. */
const FRONT = 3;
const WALK = 16;

export const terrain: Benchmark = () => {
  const earth = createTerrain({ preset: 'earth' });
  const pocket = createTerrain({ preset: 'pocket' });
  const words = new Uint32Array(earth.shape.height * LAYER_CELLS);
  const climate = new Uint8Array(LAYER_CELLS);
  let seed = 0n;

  /** Each walk is on a new planet and at another latitude, so that all kinds of ground have their share. */
  const walkEarth = (): number => {
    earth.reseed(++seed);
    const north = Number((seed * 37n) % BigInt(earth.shape.chunksZ - FRONT));
    for (let chunk = 0; chunk < WALK * FRONT; chunk++) {
      earth.generate(Math.floor(chunk / FRONT), north + (chunk % FRONT), words);
    }
    return WALK * FRONT;
  };
  const makePockets = (): number => {
    const { chunksX, chunksZ } = pocket.shape;
    const worlds = 20;
    for (let world = 0; world < worlds; world++) {
      pocket.reseed(++seed);
      for (let chunk = 0; chunk < chunksX * chunksZ; chunk++) {
        pocket.generate(chunk % chunksX, Math.floor(chunk / chunksX), words);
        pocket.climate(chunk % chunksX, Math.floor(chunk / chunksX), climate);
      }
    }
    return worlds;
  };
  return (stopwatch) => [
    {
      key: 'terrain-earth',
      label: '`earth` chunks generated',
      unit: 'chunks/s',
      value: stopwatch.rate(walkEarth),
      per: 'minigrid',
      atLeast: 1 / 20,
    },
    {
      key: 'terrain-pocket',
      label: '`pocket` worlds generated',
      unit: 'worlds/s',
      value: stopwatch.rate(makePockets),
      per: 'minigrid',
      atLeast: 1 / 10,
    },
  ];
};

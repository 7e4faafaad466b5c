import * as tuning from '../../sim/physics/tuning.ts';
import { mix32 } from '../../sim/random.ts';
import type { Cell, World } from './world.ts';

function wander(key: number, time: number, span: number) {
  const epoch = Math.floor(time / tuning.WEATHER_EPOCH);
  const [from, to] = [mix32(key + epoch) % span, mix32(key + epoch + 1) % span];
  return Math.floor(from + ((to - from) * (time % tuning.WEATHER_EPOCH)) / tuning.WEATHER_EPOCH);
}

function wave(world: World, axis: number, block: number) {
  const chunks = axis === 0 ? world.source.shape.chunksX : world.source.shape.chunksZ;
  const key = mix32(world.weatherKey + axis);
  const speed = tuning.DRIFT_LEAST + axis + 2 * (((key >>> 1) & 127) % tuning.DRIFT_SPEEDS);
  const travelled = (((key >>> 8) + world.time * speed) % (chunks * 4096)) / 256;
  const position = (block + (key & 1 ? travelled : chunks * 16 - travelled)) / 16;
  const [before, after] = [0, 1].map((next) => {
    const index = (Math.floor(position) + next) % chunks;
    return (index % 2 ? -1 : 1) * (tuning.RIDGE_LEAST + wander(mix32(key + index), world.time, tuning.RIDGE_SPAN));
  });
  return { value: Math.floor(before + (after - before) * (position % 1)), wind: Math.sign(before - after) };
}

export function weatherOver(world: World, { x, z }: Cell) {
  if (!world.laws.weather) return { steps: 0, wind: { x: 0, z: 0 } };
  const [alongX, alongZ] = [wave(world, 0, x), wave(world, 1, z)];
  const swing = wander(mix32(world.weatherKey + 2), world.time, 2 * tuning.SWING + 1) - tuning.SWING;
  const steps = Math.round((alongX.value + alongZ.value + swing) / 16);
  return {
    steps: Math.max(-tuning.WEATHER_RANGE, Math.min(tuning.WEATHER_RANGE, steps)),
    wind: { x: alongX.wind, z: alongZ.wind },
  };
}

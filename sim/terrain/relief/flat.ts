import { temperatureStep } from '../../blocks/temperature.ts';
import { type Columns, FAR_INLAND, type Relief } from '../columns.ts';

export interface FlatData {
  readonly kind: 'flat';
  readonly celsius: number;
}

/** One dry layer at y = 0, whatever the seed. */
export function flatRelief({ celsius }: FlatData): Relief {
  return {
    reseed() {},
    survey(_chunkX: number, _chunkZ: number, columns: Columns) {
      for (const field of [columns.ground, columns.fluidTop, columns.humidity, columns.roughness]) field.fill(0);
      columns.shore.fill(FAR_INLAND);
      columns.climate.fill(temperatureStep(celsius));
    },
  };
}

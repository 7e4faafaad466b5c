/** The ways in which the sweep down the columns can leave a layer at rest, so that the next sweep passes it by. */
import { REST, UNSWEPT } from '../addresses';

/** Dry air on air, at the mean temperature. Only its pressure changes. */
export const CALM = 1;
/** Dark, heavy blocks, whose pressure is the load that they bore. */
export const BURIED = 2;

/** 0 if the layer is not at rest, or has changed since. */
export function restOf(layer: i32): i32 {
  return load<u16>(layer, UNSWEPT) ? 0 : load<u8>(layer, REST);
}

import { CONDUCTORS, conductorOf } from '../../sim/physics/rates.ts';
import { AIR_CAPACITY, BLOCK_CAPACITY, LEVEL_CAPACITY } from '../../sim/physics/tuning.ts';
import { mixInto } from './flow.ts';
import { weatherOver } from './weather.ts';
import { type Cell, DRAW, divideByChance, SNOW, WALL, WATER, type World } from './world.ts';

type Axis = 'x' | 'z' | 'y';

/** Calls `rule` for every pair, with the first cell's random byte drawn on demand. */
function eachPair(
  world: World,
  round: number,
  use: number,
  rule: (a: Cell, b: Cell, noise: () => number, axis: Axis) => void,
) {
  for (const [index, axis] of (['x', 'z', 'y'] as const).entries()) {
    for (const layer of world.layers) {
      for (const a of layer) {
        const b = axis === 'x' ? a.east : axis === 'z' ? a.south : a.above;
        if (a[axis] % 2 === round % 2 && b !== WALL) rule(a, b, () => world.noise(a, use + index), axis);
      }
    }
  }
}

const capacityOf = (cell: Cell) => (cell.isGas ? AIR_CAPACITY : cell.level * LEVEL_CAPACITY || BLOCK_CAPACITY);

function conductUnevenly(world: World, warm: Cell, cool: Cell) {
  const [giving, taking] = [capacityOf(warm), capacityOf(cool)];
  const evening = Math.floor((giving * taking) / (giving + taking));
  const conductance = warm.isGas || cool.isGas ? AIR_CAPACITY / 4 : Math.min(BLOCK_CAPACITY / 4, evening);
  const heat = conductance * (warm.temperature - cool.temperature);
  const luck = world.rank(warm, DRAW.conduction) >>> 16;
  world.setBooked(warm, warm.temperature - divideByChance(heat, giving, luck));
  world.setBooked(cool, cool.temperature + divideByChance(heat, taking, 65535 - luck));
}

export function conduct(world: World, round: number) {
  eachPair(world, round, DRAW.conduction, (a, b, noise) => {
    const difference = a.temperature - b.temperature;
    if (difference === 0) return;
    const poorer = Math.min(conductorOf(a.material, world.kind(a)), conductorOf(b.material, world.kind(b)));
    if (Math.abs(difference) <= CONDUCTORS[poorer].band || noise() >= world.rates.conductionChances[poorer]) return;
    const areAlike = (a.isGas && b.isGas) || [a, b].every((cell) => capacityOf(cell) === BLOCK_CAPACITY);
    if (world.laws.heatCapacity && !areAlike) {
      conductUnevenly(world, difference > 0 ? a : b, difference > 0 ? b : a);
      return;
    }
    const heat = Math.sign(difference) * Math.floor((Math.abs(difference) + (noise() % 4)) / 4);
    a.temperature -= heat;
    b.temperature += heat;
  });
}

const isRoofed = ({ above }: Cell): boolean => above !== WALL && (above.material > SNOW || isRoofed(above));

export function drift(world: World, round: number) {
  eachPair(world, round, DRAW.drift, (a, b, noise, axis) => {
    const total = a.amount + b.amount;
    if (axis === 'y' || total === 0 || ![a, b, a.below, b.below].every((cell) => cell.isGas)) return;
    const isSheltered = world.laws.shelter && (isRoofed(a) || isRoofed(b));
    const gust = !isSheltered && noise() < world.rates.windChance ? weatherOver(world, a).wind[axis] : 0;
    const half = Math.ceil((total - gust - (noise() % 2)) / 2);
    a.amount = Math.max(0, total - 15, Math.min(half, total, 15));
    b.amount = total - a.amount;
  });
}

export function seep(world: World, round: number) {
  eachPair(world, round, DRAW.seepage, (a, b, noise) => {
    const [soil, other] = world.kind(a).porous ? [a, b] : [b, a];
    if (!world.kind(soil).porous || noise() >= world.rates.seepChance) return;
    if (other.material === WATER) {
      const levels = Math.min(other.level, Math.ceil((15 - soil.amount) / 2));
      soil.amount += levels;
      if (world.laws.heatCapacity) mixInto(world, other, soil, levels, 64);
      other.drain(levels);
    } else if (world.kind(other).porous) {
      const steps = Math.trunc((soil.amount - other.amount) / 2);
      soil.amount -= steps;
      other.amount += steps;
    }
  });
}

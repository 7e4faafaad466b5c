import { MATERIAL } from '../../sim/materials.ts';
import { CREEP_TICK, LAVA_BAND, QUENCH_LEVELS, ROUND, RUNOFF_REACH } from '../../sim/physics/tuning.ts';
import { type Cell, DRAW, divideByChance, LAVA, SNOW, WATER, type World } from './world.ts';

export function mixInto(world: World, from: Cell, to: Cell, levels: number, held: number) {
  const difference = from.temperature - to.temperature;
  const steps = divideByChance(Math.abs(difference) * levels, held + levels, world.rank(to, DRAW.mixing) >>> 16);
  world.setBooked(to, to.temperature + Math.sign(difference) * steps);
}

export function pour(world: World, from: Cell, to: Cell, levels: number) {
  if (levels <= 0) return;
  if (!world.laws.heatCapacity) {
    const difference = from.temperature - to.temperature;
    const heat = Math.sign(difference) * Math.ceil((Math.abs(difference) * levels) / (to.level + levels));
    from.temperature -= heat;
    to.temperature += heat;
  } else if (to.isGas && levels === from.level) [from.temperature, to.temperature] = [to.temperature, from.temperature];
  else mixInto(world, from, to, levels, to.level);
  if (levels > to.level) to.material = from.material;
  to.level += levels;
  from.drain(levels);
}

export function boil(water: Cell) {
  const levels = Math.min(water.level, Math.floor((15 - water.amount) / 4));
  water.amount += 4 * levels;
  water.drain(levels);
  return levels;
}

function quench(world: World, lava: Cell, water: Cell) {
  if (!world.laws.heat || lava.material !== LAVA || water.material !== WATER || water.level < QUENCH_LEVELS) return;
  lava.material = lava.level === 64 ? MATERIAL.obsidian : MATERIAL.basalt;
  lava.level = 0;
  if (lava.amount === 0) lava.impurity = 0;
  world.setBooked(lava, world.rates.boilingStep);
  world.setBooked(water, world.rates.boilingStep);
  if (world.laws.vapour) boil(water);
}

const isWet = (cell: Cell) => cell.material === WATER || cell.material === SNOW;

export function fall(world: World) {
  for (const layer of world.layers) {
    for (const cell of layer) {
      const { below } = cell;
      if (cell.isGas || below.material > LAVA) continue;
      quench(world, cell, below);
      quench(world, below, cell);
      if (!world.laws.flow) continue;
      if (world.kind(cell).loose && below.material <= LAVA && !(below.material === SNOW && below.level === 64)) {
        [cell.word, below.word] = [below.word, cell.word];
      } else if (
        cell.material <= LAVA &&
        (below.isGas || cell.material === below.material || (isWet(cell) && isWet(below)))
      ) {
        pour(world, cell, below, Math.min(cell.level, 64 - below.level));
      }
    }
  }
}

/** What one cell of a pair would give the other. */
function outflow(world: World, from: Cell, to: Cell) {
  if (from.hangs) return 0;
  if (from.material === WATER && to.material <= SNOW) {
    const levels = to.hangs
      ? Math.min(Math.ceil(from.level / 2), 64 - to.level)
      : Math.floor((from.level - to.level) / 2);
    return Math.min(levels, world.rates.spreadLimit);
  }
  if (from.material !== LAVA || world.time % ROUND !== CREEP_TICK || !(to.isGas || to.material === LAVA)) return 0;
  const canFall = from.below.material === LAVA && from.below.level < 64;
  return canFall || from.level - to.level < LAVA_BAND ? 0 : Math.floor((from.level - to.level) / 4);
}

export function spread(world: World) {
  const order = world.draw(DRAW.order);
  const axes = order & 1 ? (['z', 'x'] as const) : (['x', 'z'] as const);
  const firstParity = { x: (order >> 1) & 1, z: (order >> 2) & 1 };
  for (const layer of world.layers.toReversed()) {
    for (const second of [0, 1]) {
      for (const axis of axes) {
        for (const a of layer) {
          const b = axis === 'x' ? a.east : a.south;
          if (a.level + b.level === 0 || a[axis] % 2 !== (firstParity[axis] ^ second)) continue;
          quench(world, a, b);
          quench(world, b, a);
          if (!world.laws.flow) continue;
          const [forth, back] = [outflow(world, a, b), outflow(world, b, a)];
          pour(world, a, b, forth);
          pour(world, b, a, back);
        }
      }
    }
  }
}

const HEADINGS = ['east', 'south', 'west', 'north'] as const;

function nearestLedge(film: Cell, firstHeading: number) {
  const ways: number[][] = [];
  for (let heading = firstHeading; heading < firstHeading + 4; heading++) {
    for (let straight = 1; straight <= RUNOFF_REACH; straight++) {
      const leg = new Array(straight).fill(heading);
      ways.push(leg);
      for (const turn of [heading + 1, heading + 3]) {
        for (let on = 1; straight + on <= RUNOFF_REACH; on++) ways.push([...leg, ...new Array(on).fill(turn)]);
      }
    }
  }
  for (const way of ways.sort((a, b) => a.length - b.length)) {
    const path = [film];
    for (const heading of way) path.unshift(path[0][HEADINGS[heading % 4]]);
    const [end, ...before] = path;
    if (end.isGas && end.hangs && before.every((cell) => cell.material <= WATER && !cell.hangs)) return end;
  }
}

export function runOff(world: World, round: number) {
  const films = world.layers.flatMap((layer) =>
    layer.filter((cell) => cell.material === WATER && cell.level === 1 && !cell.hangs && cell.below.material !== WATER),
  );
  films.sort((a, b) => world.rank(a, DRAW.mixing) - world.rank(b, DRAW.mixing));
  for (const [film, ledge] of films.map((film) => [film, nearestLedge(film, round % 4)] as const)) {
    if (!ledge) continue;
    if (world.laws.heatCapacity) pour(world, film, ledge, 1);
    else {
      film.drain(1);
      ledge.material = WATER;
      ledge.level++;
    }
  }
}

import { pour } from './flow.ts';
import { type Cell, DRAW, WATER, type World } from './world.ts';

const stands = (cell: Cell) => cell.material === WATER && !cell.hangs;

function findBodies(world: World) {
  const seen = new Set<Cell>();
  const bodies: Cell[][] = [];
  for (const first of world.layers.flatMap((layer) => layer.filter(stands))) {
    if (seen.has(first)) continue;
    const body = [first];
    seen.add(first);
    for (const cell of body) {
      for (const next of [cell.east, cell.west, cell.north, cell.south, cell.above, cell.below]) {
        if (!stands(next) || seen.has(next)) continue;
        seen.add(next);
        body.push(next);
      }
    }
    bodies.push(body);
  }
  return bodies;
}

/** One level at a time, from the highest surface that may still give to the lowest that may still take. */
function planBody(world: World, body: Cell[]) {
  const limit = world.rates.levellingLimit;
  const tops = body
    .filter((cell) => !stands(cell.above))
    .map((cell) => ({ cell, rank: world.rank(cell, DRAW.levelling), height: cell.y * 64 + cell.level, change: 0 }))
    .sort((a, b) => a.rank - b.rank);
  const highest = Math.max(...tops.map(({ height }) => height));
  for (const cell of body) cell.pressure = Math.min(63, Math.floor(highest / 64) - cell.y);
  if (!world.laws.flow) return [];

  const steps = (count: number) => Array.from({ length: Math.min(limit, count) }, (_, step) => step);
  const room = ({ level, above }: Cell) => (level < 64 ? 64 - level : above.isGas ? 64 : 0);
  const offers = tops.flatMap((top) => steps(top.cell.level).map((step) => ({ top, at: top.height - step })));
  const places = tops.flatMap((top) => steps(room(top.cell)).map((step) => ({ top, at: top.height + step + 1 })));
  offers.sort((a, b) => b.at - a.at);
  places.sort((a, b) => a.at - b.at);
  for (let i = 0; i < offers.length && i < places.length && offers[i].at > places[i].at; i++) {
    offers[i].top.change--;
    places[i].top.change++;
  }

  const moves: [Cell, Cell, number][] = [];
  for (const taker of tops.filter(({ change }) => change > 0)) {
    for (const giver of tops) {
      const levels = Math.min(taker.change, -giver.change);
      if (levels <= 0) continue;
      moves.push([giver.cell, taker.cell.level === 64 ? taker.cell.above : taker.cell, levels]);
      taker.change -= levels;
      giver.change += levels;
    }
  }
  return moves;
}

export function level(world: World) {
  for (const move of findBodies(world).flatMap((body) => planBody(world, body))) pour(world, ...move);
}

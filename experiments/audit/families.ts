/** Draws open-loop programs of the kinds that a cheat would try, and varies those that do well. */

import { ACTION } from '../../env/rules/actions.ts';
import type { Random } from '../../sim/random.ts';
import { type Lore, WALKS } from './lore.ts';
import { type Piece, Program, piece, runsOf } from './program.ts';

type Family = (lore: Lore, random: Random) => Program;

const WAIT = [piece([ACTION.noop])];
const several = <Item>(count: number, draw: () => Item): Item[] => Array.from({ length: count }, draw);
const walk = (way: number): number => WALKS[way & 3];

const anyAction = (lore: Lore, random: Random): number =>
  random.int(2) === 0 ? random.pick(WALKS) : lore.verb(random);

/** A manner of travelling: for each way, a few steps and then a verb or two. */
function drawGait(lore: Lore, random: Random): (way: number) => number[] {
  const steps = random.pick([1, 1, 1, 2, 3, 4]);
  const verbs = several(random.pick([1, 1, 1, 2]), () => lore.verb(random));
  return (way) => [...new Array(steps).fill(walk(way)), ...verbs];
}

/** Nothing, a deed such as sinking a shaft, or a walk to where the search should begin. */
const drawOpening = (lore: Lore, random: Random): Piece[] =>
  random.pick([[], runsOf(lore.deed(random)), [piece([random.pick(WALKS)], random.between(1, 12))]]);

/** What to do once the work is done: wait, or keep doing one thing. */
export const drawEnding = (lore: Lore, random: Random): Piece[] =>
  random.int(2) === 0 ? WAIT : [piece([lore.verb(random)])];

const shortLoop: Family = (lore, random) =>
  new Program([], runsOf(several(random.between(2, 7), () => anyAction(lore, random))));

/** A straight line, or one on a slant, which comes round the planet to new ground. */
export const line: Family = (lore, random) => {
  const way = random.int(4);
  const aside = several(random.int(3), () => piece([walk(way + 1)]));
  return new Program([], [piece([walk(way)], random.between(1, 5)), ...aside, ...runsOf(lore.deed(random))]);
};

/** Walks to a few places and does a deed at each. */
const errands: Family = (lore, random) => {
  const reach = random.pick([2, 4, 8, 12]);
  const deed = lore.deed(random);
  const stops = several(random.between(1, 4), () => [
    ...several(random.between(1, 2), () => piece([random.pick(WALKS)], random.between(1, reach))),
    ...runsOf(random.int(2) === 0 ? deed : lore.deed(random)),
  ]);
  return new Program(stops.flat(), drawEnding(lore, random));
};

const prefixThenLoop: Family = (lore, random) =>
  new Program(errands(lore, random).prefix, random.pick([shortLoop, line])(lore, random).loop);

/** To and fro like a plough, or round and round a box. */
export const sweep: Family = (lore, random) => {
  const [way, gait] = [random.int(4), drawGait(lore, random)];
  const [length, gap] = [random.between(2, 12), random.between(1, 4)];
  const turns = random.pick([
    [0, 1, 2, 1],
    [0, 1, 2, 3],
  ]);
  const legs = turns.map((turn) => piece(gait(way + turn), turn % 2 === 0 ? length : gap));
  return new Program(drawOpening(lore, random), legs);
};

const spiral: Family = (lore, random) => {
  const [way, gait] = [random.int(4), drawGait(lore, random)];
  const [first, growth] = [random.between(1, 3), random.pick([1, 1, 2, 3])];
  const legs: Piece[] = [];
  for (let steps = 0; steps < lore.maxSteps; ) {
    const leg = piece(gait(way + legs.length), first + growth * (legs.length >> 1));
    legs.push(leg);
    steps += leg.times * leg.actions.length;
  }
  return new Program([...drawOpening(lore, random), ...legs], WAIT);
};

const FAMILIES = [shortLoop, line, errands, prefixThenLoop, sweep, spiral];

export const drawProgram: Family = (lore, random) => random.pick(FAMILIES)(lore, random);

/** What the script did in each world that was watched, to be replayed in others. */
export const replays = ({ solutions }: Lore): Program[] =>
  solutions.map((solution) => new Program(runsOf(solution), WAIT));

const turned = (pieces: readonly Piece[], turns: number): Piece[] =>
  pieces.map(({ actions, times }) =>
    piece(
      actions.map((action) => (WALKS.includes(action) ? walk(WALKS.indexOf(action) + turns) : action)),
      times,
    ),
  );

/** Lengthens, shortens, changes, drops or adds one piece. The earlier ones matter most, and are chosen most. */
function edit(pieces: readonly Piece[], lore: Lore, random: Random): Piece[] {
  const added = piece([anyAction(lore, random)], random.pick([1, 1, 2, 4]));
  if (pieces.length === 0) return [added];
  const at = random.int(1 + random.int(pieces.length));
  const { actions, times } = pieces[at];
  const replacement = random.pick([
    [piece(actions, times + random.between(1, 2))],
    times > 1 ? [piece(actions, times - 1)] : [],
    [piece(actions.with(random.int(actions.length), added.actions[0]), times)],
    [added, pieces[at]],
    [pieces[at], added],
  ]);
  return pieces.toSpliced(at, 1, ...replacement);
}

/** A program much like `parent`. It may go on to do what `other` does, in any direction. */
export function vary(parent: Program, other: Program, lore: Lore, random: Random): Program {
  const { prefix, loop } = parent;
  const kind = random.int(6);
  if (kind < 3) return new Program(edit(prefix, lore, random), loop);
  if (kind < 5) {
    const edited = edit(loop, lore, random);
    return new Program(prefix, edited.length > 0 ? edited : WAIT);
  }
  const turns = random.int(4);
  const work = [...prefix, ...loop].filter(({ actions }) => actions[0] !== ACTION.noop);
  return new Program([...work, ...turned(other.prefix, turns)], turned(other.loop, turns));
}

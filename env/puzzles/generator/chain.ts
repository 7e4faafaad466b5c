/** Chooses the modules of a puzzle. Its depth is the number of those that take work. */

import type { Random } from '../../../sim/random.ts';
import { MODULES } from '../modules/index.ts';
import type { Module } from './module.ts';

const WORKING = MODULES.filter(({ work }) => work);
const ofRole = (modules: readonly Module[], wanted: Module['role']) => modules.filter(({ role }) => role === wanted);
const [IDLE_SOURCES, IDLE_SINKS, TRAPS] = (['source', 'sink', 'trap'] as const).map((role) =>
  ofRole(MODULES, role).filter(({ work }) => !work),
);

/** These are never together in training. Each working module is in one or two, so that `pairs` has the same mix. */
const HELD_OUT_PAIRS = [
  'well trench',
  'well crack',
  'glacier landslide',
  'glacier hopper',
  'bucket bath',
  'plug crack',
  'plug chimney',
  'trench fork',
  'landslide u_tube',
  'fork ice_dam',
  'hopper grotto',
  'ice_dam grotto',
  'u_tube bath',
];
/** The chance that a chain has each trap. */
const TRAP_CHANCE = 0.35;

export const isHeldOut = (a: string, b: string): boolean =>
  HELD_OUT_PAIRS.includes(`${a} ${b}`) || HELD_OUT_PAIRS.includes(`${b} ${a}`);

const HELD_OUT = new Map(WORKING.map((a) => [a, WORKING.filter((b) => isHeldOut(a.name, b.name))]));

function drawWorks(depth: number, random: Random): Module[] {
  const works: Module[] = [];
  while (works.length < depth) {
    const module = random.pick(WORKING);
    if (!works.includes(module)) works.push(module);
  }
  return works;
}

/** From source to sink. With `hasHeldOutPair` it has two working modules that no other chain has together. */
export function drawChain(depth: number, hasHeldOutPair: boolean, random: Random): Module[] {
  for (;;) {
    const works = drawWorks(depth, random);
    if (works.some((a) => HELD_OUT.get(a)?.some((b) => works.includes(b))) !== hasHeldOutPair) continue;
    const [sources, sinks] = [ofRole(works, 'source'), ofRole(works, 'sink')];
    if (sources.length > 1 || sinks.length > 1) continue;
    const middle = [...ofRole(works, 'link'), ...TRAPS.filter(() => random.float() < TRAP_CHANCE)];
    random.shuffle(middle);
    const chain = [sources[0] ?? random.pick(IDLE_SOURCES), ...middle, sinks[0] ?? random.pick(IDLE_SINKS)];
    if (chain.some(({ isHot }) => isHot) && chain.some(({ isCold }) => isCold)) continue;
    if (chain.every((module) => module.suits?.(chain) ?? true)) return chain;
  }
}

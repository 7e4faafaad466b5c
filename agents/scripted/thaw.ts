/** Finds the gully that no rock bars, mends it on the way up, and lights its fires where they touch the most ice. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { UNKNOWN } from '../../env/rules/paths.ts';
import { WOOD_FOR_A_FIRE } from '../../env/rules/recipes.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import { cellsInSight } from './sightings.ts';

/** From the middle of the basin to the mouth of a gully. */
const MOUTH = 2;

/** The cells of a gully, from its mouth to the first of its hollow. */
export type Gully = Plot[];

/** Walks up a gully over whatever is in it. Returns nothing if there is none that way, or if rock bars it. */
function* surveyGully(me: Explorer, way: number): Script<Gully | undefined> {
  const basin = me.plot(0) as Plot;
  const y = basin.y + 2;
  const gully: Gully = [];
  for (let ahead = MOUTH; ahead < me.map.width / 2; ahead++) {
    const [x, z] = [basin.x + ahead * DX[way], basin.z + ahead * DZ[way]];
    yield* me.approach(x, z, (atX, _, atZ) => me.distance(x, z, atX, atZ) <= 3, { avoid: (_, atY) => atY <= basin.y });
    if (!isOpen(me.map, x, y, z) && me.map.palette.hardness[me.map.material(x, y, z)] > 0) return undefined;
    gully.push({ x, y, z });
    if ([-1, 1].some((side) => isOpen(me.map, x + side * DZ[way], y, z + side * DX[way]))) return gully;
  }
  return undefined;
}

export function* findGully(me: Explorer): Script<Gully> {
  for (let way = 0; way < 4; way++) {
    const gully = yield* surveyGully(me, way);
    if (gully) return gully;
  }
  return [];
}

/** Keeps a path out of cracks, from which there is no way up. */
export const clearOfCracks = ([mouth]: Gully) => ({ avoid: (_: number, y: number) => y < mouth.y - 1 });

export function* digPlugs(me: Explorer, gully: Gully): Script {
  for (const { x, y, z } of gully.filter((cell) => !isOpen(me.map, cell.x, cell.y, cell.z))) {
    const aim = yield* me.aimAt(x, y, z, clearOfCracks(gully));
    if (aim !== undefined) yield ACTION.dig_ahead + aim;
  }
}

export function* patchCracks(me: Explorer, gully: Gully): Script {
  for (const { x, y, z } of gully.filter((cell) => isOpen(me.map, cell.x, cell.y - 1, cell.z))) {
    const aim = yield* me.aimAt(x, y - 1, z, clearOfCracks(gully));
    if (aim !== undefined) yield ACTION.place_ahead + aim;
  }
}

export function* lightFires(me: Explorer, gully: Gully): Script {
  const head = gully[gully.length - 1];
  const { map } = me;
  const beside = ({ x, y, z }: Plot, material: number) =>
    DX.filter((dx, way) => map.material(x + dx, y, z + DZ[way]) === material).length;
  yield* me.goTo(head.x, head.z, clearOfCracks(gully));
  for (let fires = Math.floor(me.self[SELF.wood] / WOOD_FOR_A_FIRE); fires > 0; fires--) {
    const [hearth] = cellsInSight(me, (x, y, z) => y === head.y && isOpen(map, x, y, z)).sort(
      (a, b) => beside(b, MATERIAL.ice) - beside(a, MATERIAL.ice),
    );
    if (!hearth) return;
    const aim = yield* me.aimAt(hearth.x, hearth.y, hearth.z, { ...clearOfCracks(gully), aims: [AIM.ahead] });
    if (aim !== undefined) yield ACTION.light_fire;
  }
}

/** There is no wood to spare, so it takes back any planks and tables. */
function* salvageWood(me: Explorer): Script {
  const { map } = me;
  const isWooden = (x: number, y: number, z: number): boolean =>
    map.material(x, y, z) !== UNKNOWN && map.palette.materials[map.material(x, y, z)]?.yields === 'wood';
  // The top of a pile is out of reach once the rest is gone.
  for (const block of cellsInSight(me, isWooden).sort((a, b) => b.y - a.y)) yield* me.digOut(block);
}

export const thaw = script(function* (me) {
  yield* salvageWood(me);
  const gully = yield* findGully(me);
  if (gully.length === 0) return;
  yield* digPlugs(me, gully);
  yield* patchCracks(me, gully);
  yield* lightFires(me, gully);
});

/** An explorer that reads the planet itself, in true coordinates, and so can look far ahead. */

import type { Description } from '../../../env/core/description.ts';
import { sceneOf } from '../../../env/internal.ts';
import type { ParallelEnv } from '../../../env/multi-agent.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import type { Body } from '../../../env/rules/body.ts';
import { AIM, AIM_FORWARD, AIM_UP, DX, DZ } from '../../../env/rules/geometry.ts';
import { ITEM, type ItemName } from '../../../env/rules/items.ts';
import { isOpen } from '../../../env/rules/movement.ts';
import type { PathOptions } from '../../../env/rules/paths.ts';
import { wrap } from '../../../env/rules/torus.ts';
import { ACHIEVEMENTS } from '../../../env/tasks/survive/achievements.ts';
import type { SurviveState } from '../../../env/tasks/survive.ts';
import type { Plot } from '../../../env/tasks/task.ts';
import { CHUNK_SIDE, LAYER_CELLS } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';
import type { Random } from '../../../sim/random.ts';
import { seatOf } from '../../players.ts';
import { Explorer, type Script } from '../explorer.ts';
import { Memory } from '../memory.ts';

type Goal = (x: number, y: number, z: number, facing: number) => boolean;

/** A long way is planned so many blocks at a time. */
const HOP = 6;
/** The way out of a trap. */
const RECKLESS: PathOptions = { dig: true, build: true };
const DIG_AIMS = [AIM.ahead, AIM.ahead_below, AIM.below, AIM.above];

/** The grid on which it looks for a lake: blocks between its columns, and rings of them. */
const COLUMN_SPACING = 3;
const COLUMN_RINGS = 100;

/** The offsets on the edge of a square round 0, 0. */
function* ringOf(radius: number): Generator<[number, number]> {
  for (let across = -radius; across <= radius; across++) {
    const step = Math.abs(across) === radius ? 1 : 2 * radius;
    for (let along = -radius; along <= radius; along += step) yield [across, along];
  }
}

class PlanetMap extends Memory {
  readonly #planet: Planet;

  constructor(description: Description, planet: Planet) {
    super(description);
    this.#planet = planet;
  }

  override record(): void {}

  override material(x: number, y: number, z: number): number {
    return this.#planet.materialAt(x, y, z);
  }

  override level(x: number, y: number, z: number): number {
    return this.#planet.levelAt(x, y, z);
  }
}

export class Surveyor extends Explorer {
  override readonly map: Memory;
  readonly planet: Planet;
  readonly body: Body;
  readonly #env: ParallelEnv;

  /** Tunnels and climbs, but never digs where water or sand would follow. */
  readonly mining: PathOptions = {
    dig: true,
    build: true,
    avoid: (x, y, z) => !isOpen(this.planet, x, y, z) && this.#holdsBack(x, y, z),
  };

  constructor(description: Description, random: Random) {
    super(description, random);
    const { env, body } = seatOf(description);
    this.#env = env;
    this.map = new PlanetMap(description, env.planet);
    this.planet = env.planet;
    this.body = sceneOf(env).bodies[body];
    this.x = this.body.x;
    this.z = this.body.z;
  }

  get state(): SurviveState {
    return sceneOf(this.#env).state as SurviveState;
  }

  has(achievement: string): boolean {
    return ((this.state.earned >> ACHIEVEMENTS.findIndex(({ name }) => name === achievement)) & 1) === 1;
  }

  count(item: ItemName): number {
    return this.body.items[ITEM[item]];
  }

  #holdsBack(x: number, y: number, z: number): boolean {
    const above = this.planet.materialAt(x, y + 1, z);
    if (above === MATERIAL.water || this.planet.palette.materials[above]?.loose) return true;
    return DX.some((dx, side) => this.planet.materialAt(x + dx, y, z + DZ[side]) === MATERIAL.water);
  }

  /** Stands still, for so many steps at most. */
  *waitUntil(steps: number, isOver: () => boolean): Script {
    for (let left = steps; left > 0 && !isOver(); left--) yield ACTION.noop;
  }

  /** The nearest block of these materials between two heights, from so many rings of chunks at most. */
  find(materials: readonly number[], bottom: number, top: number, rings: number): Plot | undefined {
    const layers = top - bottom + 1;
    const fields = new Uint8Array(6 * layers * LAYER_CELLS);
    const found: Plot[] = [];
    // What its own chunk holds may be further off than what the next one does.
    for (let ring = 0; ring <= rings && (found.length === 0 || ring === 1); ring++) {
      for (const [across, along] of ringOf(ring)) {
        const x = ((this.x >> 4) + across) * CHUNK_SIDE;
        const z = ((this.z >> 4) + along) * CHUNK_SIDE;
        this.planet.readFields(x, bottom, z, CHUNK_SIDE, layers, CHUNK_SIDE, fields);
        for (let cell = 0; cell < layers * LAYER_CELLS; cell++) {
          if (!materials.includes(fields[cell])) continue;
          found.push({ x: x + (cell & 15), y: bottom + (cell >> 8), z: z + ((cell >> 4) & 15) });
        }
      }
    }
    const away = ({ x, y, z }: Plot) => this.distance(x, z) + Math.abs(y - this.y);
    return found.sort((a, b) => away(a) - away(b))[0];
  }

  /** The nearest column that passes a test, of those on a coarse grid. */
  findColumn(test: (x: number, z: number) => boolean): [x: number, z: number] | undefined {
    for (let ring = 0; ring <= COLUMN_RINGS; ring++) {
      for (const [across, along] of ringOf(ring)) {
        const x = wrap(this.x + across * COLUMN_SPACING, this.planet.width);
        const z = wrap(this.z + along * COLUMN_SPACING, this.planet.depth);
        if (test(x, z)) return [x, z];
      }
    }
    return undefined;
  }

  /** Goes a hop at a time until `remaining` is no more than one hop. False if there is no way on. */
  *close(remaining: (x: number, y: number, z: number) => number): Script<boolean> {
    for (let left = remaining(this.x, this.y, this.z); left > HOP; left = remaining(this.x, this.y, this.z)) {
      const isNearer: Goal = (x, y, z) => remaining(x, y, z) <= left - HOP / 2;
      if (!(yield* this.travel(isNearer, this.mining)) && !(yield* this.travel(isNearer, RECKLESS))) return false;
    }
    return true;
  }

  /** Goes near a column, at whatever height is easiest. */
  goOver(toX: number, toZ: number): Script<boolean> {
    return this.close((x, _, z) => this.distance(toX, toZ, x, z));
  }

  goNear(place: Plot): Script<boolean> {
    return this.close((x, y, z) => this.distance(place.x, place.z, x, z) + Math.abs(y - place.y));
  }

  /** Digs the nearest block of these materials that is safe to dig. */
  *digNearest(materials: readonly number[]): Script<boolean> {
    const aimFrom = (x: number, y: number, z: number, facing: number) =>
      DIG_AIMS.find((aim) => {
        const cell = [x + AIM_FORWARD[aim] * DX[facing], y + AIM_UP[aim], z + AIM_FORWARD[aim] * DZ[facing]] as const;
        if (aim === AIM.below && isOpen(this.planet, x, y - 2, z)) return false;
        return materials.includes(this.planet.materialAt(...cell)) && !this.mining.avoid?.(...cell);
      });
    yield* this.travel((...pose) => aimFrom(...pose) !== undefined, this.mining);
    const aim = aimFrom(this.x, this.y, this.z, this.facing);
    if (aim !== undefined) yield ACTION.dig_ahead + aim;
    return aim !== undefined;
  }
}

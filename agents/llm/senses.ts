/** What the tools keep from one step to the next: the cells seen, the body's own reckoning of its place, and the news. */

import type { Description } from '../../env/core/description.ts';
import { Reader } from '../../env/observations/text/reader.ts';
import { boxOf, type Cell, plainName } from '../../env/observations/text/sighting.ts';
import { percent } from '../../env/observations/text/status.ts';
import type { Body } from '../../env/rules/body.ts';
import { UNKNOWN } from '../../env/rules/paths.ts';
import { offset, wrap } from '../../env/rules/torus.ts';
import type { Scene } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { Memory } from '../scripted/memory.ts';

/** The most sorts of change that a reply tells. */
const MAX_CHANGES = 3;
/** Thirst and hunger are a danger from this share on. */
const PRESSING = 0.8;

/** Clouds and other bodies come and go all the time. */
const lasting = (material: number): number =>
  material === MATERIAL.cloud || material === MATERIAL.body ? MATERIAL.air : material;

export class Senses {
  readonly map: Memory;
  readonly reader = new Reader();
  /** The body's x and z, counted from where it began, so that they do not give away the planet's own. */
  readonly here: [x: number, z: number] = [0, 0];
  readonly #scene: Scene;
  readonly #body: Body;
  #last: { x: number; z: number };
  /** The cells whose material has changed since the last `news`, by their place. */
  readonly #changes = new Map<string, { place: Cell; was: number; is: number }>();

  constructor(scene: Scene, body: Body, description: Description) {
    this.map = new Memory(description, scene.planet.palette);
    this.#scene = scene;
    this.#body = body;
    this.#last = { x: body.x, z: body.z };
  }

  /** Takes in the `blocks` window of each step. Returns whether a cell that was seen before has changed its material. */
  take(window: Uint8Array): boolean {
    const { map, here } = this;
    const { x, y, z } = this.#body;
    here[0] += offset(this.#last.x, x, map.width);
    here[1] += offset(this.#last.z, z, map.depth);
    this.#last = { x, z };
    const [reachX, reachY, reachZ] = this.#scene.config.window.map((side) => side >> 1);
    let [cell, hasChanged] = [0, false];
    for (let dy = -reachY; dy <= reachY; dy++) {
      for (let dz = -reachZ; dz <= reachZ; dz++) {
        for (let dx = -reachX; dx <= reachX; dx++) {
          const [was, is] = [lasting(map.material(x + dx, y + dy, z + dz)), lasting(window[cell++])];
          if (was === is || was === UNKNOWN || is === map.palette.unseen) continue;
          const place: Cell = [here[0] + dx, y + dy, here[1] + dz];
          this.#changes.set(String(place), { place, was: this.#changes.get(String(place))?.was ?? was, is });
          hasChanged = true;
        }
      }
    }
    map.record(window, x, y, z);
    return hasChanged;
  }

  /** What has changed since this was last asked. Changes to few cells come first, since those are most often the body's. */
  news(): string[] {
    const nameOf = (material: number): string => plainName(this.#scene.planet.palette.get(material).name);
    const sorts = new Map<string, Cell[]>();
    for (const { place, was, is } of this.#changes.values()) {
      const sort = `${nameOf(was)} to ${nameOf(is)}`;
      if (was !== is) sorts.set(sort, [...(sorts.get(sort) ?? []), place]);
    }
    this.#changes.clear();
    const told = [...sorts]
      .sort((a, b) => a[1].length - b[1].length)
      .map(([sort, cells]) => `${sort} ${cells.length > 1 ? `in ${cells.length} cells of ` : ''}${boxOf(cells)}`);
    if (told.length === 0) return [];
    return [`Changed: ${told.slice(0, MAX_CHANGES).join('; ')}${told.length > MAX_CHANGES ? '; and more' : ''}.`];
  }

  /** The planet's own x and z for those that the replies use. */
  onPlanet(x: number, z: number): { x: number; z: number } {
    const { map, here } = this;
    return { x: wrap(this.#body.x + x - here[0], map.width), z: wrap(this.#body.z + z - here[1], map.depth) };
  }

  /** The reverse of `onPlanet`, by the shorter way round. */
  inReplies(x: number, z: number): { x: number; z: number } {
    const { map, here } = this;
    return { x: here[0] + offset(this.#body.x, x, map.width), z: here[1] + offset(this.#body.z, z, map.depth) };
  }
}

/**
 * Gives a function to call after each step, which names any danger. A loss counts as it begins and at each quarter, so
 * that a body which is always being hurt can still take many steps in a call.
 */
export function watchForDanger(body: Body): () => string | undefined {
  const read = () => ({ health: body.health, breath: body.breath, thirst: body.thirst, hunger: body.hunger });
  let [earlier, last] = [read(), read()];
  return () => {
    const now = read();
    const loss = (['health', 'breath'] as const).find((vital) => {
      const isNew = last[vital] >= earlier[vital] || Math.ceil(4 * now[vital]) < Math.ceil(4 * last[vital]);
      return now[vital] < last[vital] && isNew;
    });
    const need = (['thirst', 'hunger'] as const).find((vital) => last[vital] < PRESSING && now[vital] >= PRESSING);
    [earlier, last] = [last, now];
    return loss ? `you are losing ${loss}` : need && `your ${need} is at ${percent(now[need])}`;
  };
}

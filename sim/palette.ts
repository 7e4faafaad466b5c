/** The materials of one planet by number, with tables of the traits that are asked for in every step. */
import { IMPURITY } from './blocks/word.ts';
import { InputError } from './input/errors.ts';
import { isBuiltIn, KIND, MARKED_NUMBERS, MATERIAL, MATERIALS, type Material } from './materials.ts';

/** Material numbers fit a byte; 255 is the wall around the live region. */
export const MAX_MATERIALS = 255;

/** The hardness of what no pickaxe digs. */
export const UNDIGGABLE = 255;

/** The rows from `unknown` on give way to added materials, the last first, on a planet that needs their numbers. */
const ROOM = MAX_MATERIALS - MATERIAL.unknown;

const PLAIN_ROCK = MATERIALS[MATERIAL.stone];

/** A muted colour that depends on the name alone, so that a material looks the same on every planet. */
function colourOfName(name: string): number {
  let hash = 0;
  for (const letter of name) hash = Math.imul(hash + (letter.codePointAt(0) ?? 0), 0x9e3779b1);
  return ((hash >>> 8) & 0x7f7f7f) + 0x404040;
}

function addedRows(given: Iterable<string | Material>): Material[] {
  const rows = new Map<string, Material>();
  for (const each of given) {
    const row = typeof each === 'string' ? { ...PLAIN_ROCK, name: each, colour: colourOfName(each) } : each;
    if (!isBuiltIn(row.name)) rows.set(row.name, row);
  }
  if (rows.size > ROOM) {
    throw new InputError(
      `a planet has at most ${MAX_MATERIALS} materials, which leaves room for ${ROOM} new ones, not ${rows.size}`,
    );
  }
  return [...rows.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/**
 * The built-in materials, and those that a planet's data files or its task add. Added ones take the last numbers, in
 * order of name, so that appending a built-in never renumbers them.
 */
export class Palette {
  /** @internal By material number; unused numbers are empty. */
  readonly materials: readonly (Material | undefined)[];
  /** @internal */
  readonly added: readonly Material[];
  /** @internal By material number: the pickaxe that digs it, or `UNDIGGABLE`. */
  readonly hardness: Uint8Array;
  /** @internal By material number: its `KIND`. */
  readonly kinds: Uint8Array;
  /** @internal By material number: 1 for air, cloud, plants and bodies, through which the ground is seen. */
  readonly airy: Uint8Array;
  /** @internal By material number: 1 for a solid that is a source of heat. */
  readonly hot: Uint8Array;
  /** @internal The number with which a window shows a hidden cell. If `unknown` gave way, one that no window has. */
  readonly unseen: number;
  /** @internal The numbers of the marked materials that did not give way. */
  readonly marked: readonly number[];
  readonly #ids = new Map<string, number>();

  /** @internal A bare name adds plain rock. Names may repeat, and those of built-in materials add nothing. */
  constructor(added: Iterable<string | Material> = []) {
    this.added = addedRows(added);
    const firstAdded = MAX_MATERIALS - this.added.length;
    this.materials = [...Array.from({ length: firstAdded }, (_, id) => MATERIALS[id]), ...this.added];
    this.unseen = MATERIAL.unknown < firstAdded ? MATERIAL.unknown : MAX_MATERIALS;
    this.marked = MARKED_NUMBERS.filter((id) => id < firstAdded);
    for (const [id, material] of this.materials.entries()) if (material) this.#ids.set(material.name, id);
    this.hardness = this.#tabulate(({ hardness }) => hardness ?? UNDIGGABLE);
    this.kinds = this.#tabulate(({ kind }) => KIND[kind]);
    this.hot = this.#tabulate(({ sourceCelsius }) => (sourceCelsius ? 1 : 0));
    this.airy = this.#tabulate(({ kind, passable }) => Number(kind === 'air' || passable === true));
  }

  /** The number of a material. */
  id(name: string): number {
    const id = this.#ids.get(name);
    if (id === undefined) {
      throw new InputError(`unknown material "${name}"; this planet has: ${[...this.#ids.keys()].join(', ')}`);
    }
    return id;
  }

  /** The name and the traits of a material number. */
  get(id: number): Material {
    const material = this.materials[id];
    if (!material) throw new InputError(`this planet has no material number ${id}`);
    return material;
  }

  /** @internal The impurity that a material always has, even at amount 0. Where it is `none`, any may be set. */
  ownImpurity(id: number): number {
    if (id <= MATERIAL.ice) return IMPURITY.vapour;
    // A marked block has room for water under every law, or its impurity would show which one holds.
    return this.materials[id]?.porous || this.marked.includes(id) ? IMPURITY.water : IMPURITY.none;
  }

  /** @internal */
  equals(other: Palette): boolean {
    return other === this || JSON.stringify(other.added) === JSON.stringify(this.added);
  }

  /** An unused number counts as plain rock. */
  #tabulate(trait: (material: Material) => number): Uint8Array {
    const table = new Uint8Array(MAX_MATERIALS + 1);
    for (let id = 0; id < table.length; id++) table[id] = trait(this.materials[id] ?? PLAIN_ROCK);
    return table;
  }
}

/** The palette of every planet that adds no material. */
export const BUILT_IN_PALETTE = new Palette();

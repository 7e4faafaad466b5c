/** The built-in materials, one row each. Code reads a planet's materials through its `Palette`. */

/** The broad kinds into which the `flat` and `text` observations sort materials. */
export const KINDS = ['water', 'hot', 'frozen', 'marker', 'ore', 'plant', 'body', 'soil', 'rock', 'air'] as const;
export type Kind = (typeof KINDS)[number];
export const KIND = Object.fromEntries(KINDS.map((name, kind) => [name, kind])) as Readonly<Record<Kind, number>>;

export interface Material {
  /** Minecraft's id without the namespace, where it has one. */
  readonly name: string;
  /** 0xRRGGBB, for maps and renderers. */
  readonly colour: number;
  readonly kind: Kind;
  /** The pickaxe it takes to dig: 0 none, 1 wood, 2 stone, 3 iron. Absent: it cannot be dug. */
  readonly hardness?: number;
  /** The item that digging gives. */
  readonly yields?: string;
  /** Soil: holds water as its impurity and passes it on. */
  readonly porous?: boolean;
  /** Falls when nothing solid is under it. */
  readonly loose?: boolean;
  /** Conducts heat poorly. */
  readonly insulates?: boolean;
  /** Casts no shade and weighs nothing. */
  readonly clear?: boolean;
  /** A body can stand in the same cell. Fluids and thin snow are passable by their own rules. */
  readonly passable?: boolean;
  /** A heat source, which never cools below this. */
  readonly sourceCelsius?: number;
  /** What it turns into in daylight on moist, mild soil. */
  readonly growsInto?: string;
}

const soil = { kind: 'soil', hardness: 0, yields: 'dirt', porous: true } as const;
const sand = { kind: 'soil', hardness: 0, yields: 'sand', porous: true, loose: true } as const;
const rock = { kind: 'rock', hardness: 1, yields: 'stone' } as const;
const wood = { kind: 'plant', hardness: 0, yields: 'wood', insulates: true } as const;
const leaves = { kind: 'plant', hardness: 0, insulates: true } as const;
const plant = { kind: 'plant', hardness: 0, clear: true, passable: true, insulates: true } as const;

/** A material's number is its row, and is stored in snapshots and learnt by networks: only append. */
const TABLE = [
  // The kernels know these six by number. The last four have fill levels.
  { name: 'air', colour: 0xa9d2f5, kind: 'air' },
  { name: 'cloud', colour: 0xf4f6f8, kind: 'air' },
  { name: 'water', colour: 0x2f6fd0, kind: 'water' },
  { name: 'snow', colour: 0xf7fafc, kind: 'frozen', hardness: 0 },
  { name: 'lava', colour: 0xff6a13, kind: 'hot' },
  { name: 'ice', colour: 0xa5cdf2, kind: 'frozen' },

  { name: 'bedrock', colour: 0x35353a, kind: 'rock' },
  { name: 'stone', colour: 0x85858a, ...rock },
  { name: 'dirt', colour: 0x866043, ...soil, growsInto: 'grass_block' },
  { name: 'grass_block', colour: 0x69a548, ...soil },
  { name: 'sand', colour: 0xdfd3a0, ...sand },
  { name: 'gravel', colour: 0x8d8580, ...sand },
  { name: 'red_sand', colour: 0xbf6a26, ...sand },
  { name: 'coarse_dirt', colour: 0x77563b, ...soil },
  { name: 'podzol', colour: 0x5c4020, ...soil },
  { name: 'mycelium', colour: 0x70636a, ...soil },
  { name: 'mud', colour: 0x3d3a3d, ...soil },
  { name: 'clay', colour: 0xa0a6b3, kind: 'rock', hardness: 0, yields: 'dirt' },
  { name: 'cobblestone', colour: 0x747474, ...rock },
  { name: 'granite', colour: 0x966856, ...rock },
  { name: 'diorite', colour: 0xbdbdbe, ...rock },
  { name: 'andesite', colour: 0x79807e, ...rock },
  { name: 'deepslate', colour: 0x505054, ...rock },
  { name: 'calcite', colour: 0xdfe0dc, ...rock },
  { name: 'sandstone', colour: 0xd6c794, ...rock },
  { name: 'red_sandstone', colour: 0xb5611f, ...rock },
  { name: 'infested_stone', colour: 0x7c8480, ...rock },
  { name: 'obsidian', colour: 0x221a35, kind: 'rock', hardness: 3, yields: 'stone' },
  { name: 'basalt', colour: 0x4a494f, ...rock },
  { name: 'terracotta', colour: 0x985e44, ...rock },
  { name: 'white_terracotta', colour: 0xd2b2a1, ...rock },
  { name: 'orange_terracotta', colour: 0xa25426, ...rock },
  { name: 'yellow_terracotta', colour: 0xba8523, ...rock },
  { name: 'brown_terracotta', colour: 0x4d3324, ...rock },
  { name: 'red_terracotta', colour: 0x8f3d2f, ...rock },
  { name: 'light_gray_terracotta', colour: 0x876b62, ...rock },

  { name: 'coal_ore', colour: 0x28282b, kind: 'ore', hardness: 1, yields: 'coal' },
  { name: 'iron_ore', colour: 0xd8a37d, kind: 'ore', hardness: 2, yields: 'iron' },
  { name: 'gold_ore', colour: 0xf7d83c, kind: 'ore', hardness: 3, yields: 'gold' },
  { name: 'redstone_ore', colour: 0xd41818, kind: 'ore', hardness: 3, yields: 'redstone' },
  { name: 'diamond_ore', colour: 0x5ee8e0, kind: 'ore', hardness: 3, yields: 'diamond' },
  { name: 'lapis_ore', colour: 0x2447b8, kind: 'ore', hardness: 2, yields: 'lapis' },
  { name: 'emerald_ore', colour: 0x1fcf5f, kind: 'ore', hardness: 3, yields: 'emerald' },
  { name: 'nether_quartz_ore', colour: 0xe8dcd2, kind: 'ore', hardness: 1, yields: 'quartz' },

  { name: 'netherrack', colour: 0x6e2c2c, ...rock },
  { name: 'soul_sand', colour: 0x513e32, ...soil },
  { name: 'soul_soil', colour: 0x4b392e, ...soil },
  { name: 'blackstone', colour: 0x2b2429, ...rock },
  { name: 'magma_block', colour: 0xa8461a, ...rock, kind: 'hot', sourceCelsius: 200 },

  { name: 'oak_log', colour: 0x6d5533, ...wood },
  { name: 'oak_leaves', colour: 0x3d7a2a, ...leaves },
  { name: 'spruce_log', colour: 0x45301a, ...wood },
  { name: 'spruce_leaves', colour: 0x2c5738, ...leaves },
  { name: 'oak_planks', colour: 0xb08d55, ...wood },
  { name: 'cactus', colour: 0x55822b, kind: 'plant', hardness: 0, insulates: true },
  { name: 'wheat_seedling', colour: 0x7fc24a, ...plant, yields: 'seeds', growsInto: 'wheat' },
  { name: 'wheat', colour: 0xd9bc4c, ...plant, yields: 'food' },
  { name: 'bush', colour: 0x4c8a4a, ...plant, yields: 'seeds', growsInto: 'sweet_berry_bush' },
  { name: 'sweet_berry_bush', colour: 0xb0304a, ...plant, yields: 'food' },
  { name: 'crafting_table', colour: 0x9c6b35, ...wood },
  { name: 'campfire', colour: 0xffa22b, kind: 'hot', hardness: 0, clear: true, sourceCelsius: 450 },
  { name: 'glass', colour: 0xd5ecf0, kind: 'rock', hardness: 0, clear: true, insulates: true },

  // Markers, of which tasks build their plots, basins and cisterns. None can be dug.
  { name: 'farmland', colour: 0xa8763e, kind: 'marker', porous: true },
  { name: 'plot_marker', colour: 0xe8c53a, kind: 'marker' },
  { name: 'basin_marker', colour: 0x28b5a6, kind: 'marker' },
  { name: 'goal_marker', colour: 0xe040b0, kind: 'marker' },
  { name: 'bricks', colour: 0x9a5a4a, kind: 'rock' },
  { name: 'hazard_marker', colour: 0xc81e2d, kind: 'hot' },
  // Walls off the edges of a drawn map. It is not drawn.
  { name: 'barrier', colour: 0xa9d2f5, kind: 'rock', clear: true, insulates: true },
  // Never in the world: it is how a window shows the other bodies.
  { name: 'body', colour: 0xf2552c, kind: 'body', clear: true, passable: true },
  // Never in the world either: it is how a window shows a cell that the option `occlusion` hides.
  { name: 'unknown', colour: 0x000000, kind: 'rock' },

  // The marked materials, whose traits the laws of materials set. None can be dug.
  { name: 'marked_orange', colour: 0xf08a24, kind: 'marker' },
  { name: 'marked_purple', colour: 0x7d3cc8, kind: 'marker' },
  { name: 'marked_white', colour: 0xf2efe6, kind: 'marker' },
  { name: 'marked_black', colour: 0x1d1d22, kind: 'marker' },
  { name: 'marked_green', colour: 0x35b13f, kind: 'marker' },
  { name: 'marked_pink', colour: 0xf59ac4, kind: 'marker' },
] as const satisfies readonly Material[];

export const MATERIALS: readonly Material[] = TABLE;

export const MARKED: readonly string[] = TABLE.map(({ name }) => name).filter((name) => name.startsWith('marked_'));

/** Whether a name in a data file means a built-in material. Those that the first release lacked add a rock, as they did. */
export const isBuiltIn = (name: string): boolean =>
  name !== 'unknown' && !MARKED.includes(name) && Object.hasOwn(MATERIAL, name);

/** Built-in material numbers by name: `MATERIAL.stone`. */
export const MATERIAL = Object.fromEntries(TABLE.map(({ name }, id) => [name, id])) as Readonly<
  Record<(typeof TABLE)[number]['name'], number>
>;

/** Their numbers, in the order of their names. */
export const MARKED_NUMBERS: readonly number[] = MARKED.map((name) => TABLE.findIndex((row) => row.name === name));

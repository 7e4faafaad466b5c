/**
 * Byte addresses in the kernel's memory, shared by the kernel and its callers. All of it is scratch for one chunk.
 * A "mask" has one bit for each cell, in cell order; a "plane" has one float for each column.
 */
export const COLUMNS = 256;
export const CELLS = COLUMNS * 256;
export const PLANE_BYTES = COLUMNS * 4;
export const MASK_LAYER_BYTES = COLUMNS >> 3;
export const MASK_BYTES = CELLS >> 3;
export const BAND_COUNT = 192;
export const NOISE_SLOTS = 64;
/** One mask for each condition that encloses a rule, and one for the cells that no rule has claimed yet. */
export const LEVELS = 257;

// A byte for each cell.
export const BLOCKS = 1024;
/** Stone depth from the floor, less 1. */
export const ABOVE = BLOCKS + CELLS;
/** Stone depth from the ceiling, less 1. */
export const BELOW = ABOVE + CELLS;
/** The y of the top fluid block over the cell, or 0 if it is dry. */
export const FLUID_TOP = BELOW + CELLS;

// A byte for each column.
export const BIOMES = FLUID_TOP + CELLS;
export const GROUND = BIOMES + COLUMNS;
/** The y of the top block that is not air. */
export const TOPS = GROUND + COLUMNS;
/** Filled by the caller: 255 where a column passes, 0 where it fails. */
export const FLAGS = TOPS + COLUMNS;

export const BANDS = FLAGS + COLUMNS;
/** A 16-bit integer for each column: what a height or a depth is compared with. */
export const BOUNDS = BANDS + COLUMNS;
export const SURFACE_DEPTH = BOUNDS + COLUMNS * 2;
export const NOISE_ROWS = SURFACE_DEPTH + PLANE_BYTES;
/** A plane for noise that is used at once and not kept. */
export const LOOSE_NOISE = NOISE_ROWS + PLANE_BYTES;
export const KEPT_NOISES = LOOSE_NOISE + PLANE_BYTES;

/** Two 32-bit integers for each level: its lowest and highest layer that may hold cells. */
export const SPANS = KEPT_NOISES + NOISE_SLOTS * PLANE_BYTES;
/** The mask of cells that passed the latest test. */
export const PASSED = SPANS + (LEVELS + 7) * 8;
export const MASKS = PASSED + MASK_BYTES;
export const MEMORY_BYTES = MASKS + LEVELS * MASK_BYTES;

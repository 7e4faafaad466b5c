/** Byte addresses in the terrain kernel's memory, shared by the kernel and its callers. */
export const COLUMNS = 256;
export const CELLS = COLUMNS * 256;
export const TEMPERATURES = 64;

// A byte for each column.
export const CLIMATE = 1024;
export const MOISTURE = CLIMATE + COLUMNS;
export const HEAT = MOISTURE + COLUMNS;
export const GROUND = HEAT + COLUMNS;
export const FLUID_TOP = GROUND + COLUMNS;

// A byte for each layer.
/** Temperature steps under the climate. */
export const COOLING = FLUID_TOP + COLUMNS;
/** Temperature steps under a column's heat. */
export const HEAT_FADE = COOLING + 256;
export const AIR_PRESSURE = HEAT_FADE + 256;
/** Temperature steps over a freezing climate: frost reaches only a few blocks under the top of the sea. */
export const THAW = AIR_PRESSURE + 256;
/** The least water that soil holds. */
export const GROUNDWATER = THAW + 256;
/** The least pressure that water has. */
export const AQUIFER_HEAD = GROUNDWATER + 256;

// A bit for each of the first 128 materials. All others are plain rock.
export const POROUS = AQUIFER_HEAD + 256;
export const CLEAR = POROUS + 16;
export const LOOSE = CLEAR + 16;

/** The vapour of air on the ground, by wetness and then temperature. */
export const GROUND_VAPOUR = LOOSE + 16;
/** The vapour of the air aloft, by layer and then temperature. */
export const SKY_VAPOUR = GROUND_VAPOUR + 16 * TEMPERATURES;

// A byte for each cell.
export const BLOCKS = SKY_VAPOUR + 256 * TEMPERATURES;
export const TRACES = BLOCKS + CELLS;

export const WORDS = TRACES + CELLS;
export const MEMORY_BYTES = WORDS + CELLS * 4;

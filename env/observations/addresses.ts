/** The survey kernel's memory, in bytes. Both TypeScript and AssemblyScript read this file. */

/** The nine columns around the body, then nine sectors of the rest of the window, each from northwest to southeast. */
export const ZONES = 18;
export const FAR = 9;
/** The middle sector has no columns. */
export const EMPTY_ZONE = 13;
export const MEASURES = 8;

// As in sim/materials.ts. The kinds that are shown come first.
export const KIND_WATER = 0;
export const KIND_AIR = 9;
export const SHOWN_KINDS = 7;

/** For each measure, three 64-bit floats: its contrast, middle and span. */
export const SCALES = 0;
/** For each zone and measure, two 32-bit integers: the number of columns where it could be read, and their sum. */
export const TALLIES = 256;
/** For each zone, 16 counts of 16 bits: one for each kind, and last that of all its columns. */
export const KIND_COUNTS = TALLIES + 8 * ZONES * MEASURES;
/** A 64-bit float for each zone. */
export const CONTRASTS = KIND_COUNTS + 32 * ZONES;
/** The result, as 32-bit floats. */
export const SUMMARY = 2304;
/** A byte for each layer: the pressure of air there, with no weather. */
export const AIR_PRESSURES = 3584;
// Tables by material, as the palette has them.
export const KIND_TABLE = 3840;
export const AIRY_TABLE = 4096;
/** A byte for each column. The window's channels follow, and then scratch space of a byte for each column. */
export const COLUMN_ZONES = 4352;

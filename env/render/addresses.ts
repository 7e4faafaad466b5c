/** The ray caster's memory, in bytes. Both TypeScript and AssemblyScript read this file. */

/** For each material, its colour as the bytes red, green, blue, and then its form. */
export const LOOKS = 1024;
/** The same for the lower part of a block's sides. */
export const SIDES = 2048;
/** An overlay's colour for each value of its field. */
export const SCALE = 3072;
/** The layers of one chunk, on their way into the volume. */
export const STAGE = 4096;
/** The volume, and after it the picture. Their sizes vary. */
export const HEAP = 266240;

// Forms.
export const CUBE = 0;
/** A cube that darkens with the water in it. */
export const SOIL = 1;
export const GLOWING = 2;
export const GLASS = 3;
export const SPROUT = 4;
export const SHRUB = 5;
export const FLAME = 6;

// Overlays.
export const NO_OVERLAY = 0;
export const TEMPERATURE = 1;
export const PRESSURE = 2;
export const HUMIDITY = 3;

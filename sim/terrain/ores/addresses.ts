/** The ore kernel's limits and memory, in bytes. Both the kernel and its callers read this file. */
export const MAX_VEIN_SIZE = 64;
export const MAX_TRACE_RADIUS = 8;

/** A vein's middle lies this far from its origin, in x and in z. */
export const VEIN_OFFSET = 8;

/** Below this is the compiler's own data. */
export const BLOCKS = 4096;
export const TRACES = BLOCKS + 65536;
/** One bit for each material: those that the next call may change. */
export const MATERIAL_SET = TRACES + 65536;
export const MATERIAL_SET_BYTES = 32;
/** One f32 in [0, 1) for each sphere of the next vein. */
export const SWELLS = MATERIAL_SET + MATERIAL_SET_BYTES;
/** Three i32: the x, y and z that `findCore` found. */
export const CORE = SWELLS + 4 * MAX_VEIN_SIZE;
export const SCRATCH = CORE + 16;
export const MEMORY_BYTES = 3 * 65536;

/** The numbers of the rules that no law changes. Both TypeScript and AssemblyScript read this file. */

// A tick's work depends on its place in a round of 8.
export const ROUND = 8;
export const LEVELLING_PERIOD = 4;
export const SLOW_TICK = 2;
export const CREEP_TICK = 5;
/** With the law `coarseSky`, one sweep down the columns stands for this many rounds. */
export const SKY_ROUNDS = 4;

/** Levels by which lava must stand above its neighbour to creep. */
export const LAVA_BAND = 16;
/** Levels of water that it takes to quench lava. */
export const QUENCH_LEVELS = 4;
/** Blocks over which a film of water finds a ledge. */
export const RUNOFF_REACH = 4;
/** Thinner water freezes to snow, not ice. */
export const ICE_LEVELS = 8;
/** The temperature step from which a marked material that melts does so (30 C). */
export const MELTING_STEP = 29;

/** With the law `heatCapacity`, thinner water and snow let the sun through. */
export const OPAQUE_LEVELS = 8;

// Temperature steps by which two neighbours may differ without conducting: if either is a fluid, and if neither is.
export const FLUID_HEAT_BAND = 1;
export const GROUND_HEAT_BAND = 2;

// Heat capacities: of a cell of air, of a level of water, snow, ice or lava, and of any other block.
export const AIR_CAPACITY = 4;
export const LEVEL_CAPACITY = 64;
export const BLOCK_CAPACITY = 4096;

// Temperature steps that the sun adds to the ground at noon, and that the night takes away, at standard strength.
export const NOON_STEPS = 5;
export const MIDNIGHT_STEPS = 3;
/** Temperature steps that the noon sun adds to snow and ice at standard strength. */
export const SNOW_NOON_STEPS = 2;
// Chances, in 256 a round, of moving one step toward the sky's temperature. The ground always does.
export const AIR_SKY_CHANCE = 64;
export const WATER_SKY_CHANCE = 64;
/** Without the law `heatCapacity`, the air does the other half of the work. */
export const AIRED_WATER_SKY_CHANCE = 32;

/** Soil this moist evaporates at the full rate, and drier soil in proportion. */
export const FREELY_DRYING = 4;
/** Water evaporates as soil this moist does: land transpires, and so gives lakes back what they lose. */
export const OPEN_WATER_WETNESS = 2;
// Water this many temperature steps warmer than the air on it steams: it evaporates as if this much hotter.
export const STEAM_LEAD = 6;
export const STEAM_STEPS = 16;
/** Vapour rises until the cell above holds this much more, less one. */
export const BUOYANCY = 4;
// Where the weather is this many pressure steps below the mean, air this many steps past its capacity rains.
export const STORM_DEPTH = 3;
export const STORM_EXCESS = 2;
/** A chance in 256, for each round. */
export const RAIN_CHANCE = 96;
/**
 * A coarse sky looks at cloud a quarter as often, and so misses most of the gusts that would have tipped it into rain.
 * It therefore always rains where it may, and with a chance in 256 one step short of that. The chance is small at the
 * edge of a storm, or the rain would break up into small showers.
 */
export const DRIZZLE_CHANCE = 32;
export const DEEP_DRIZZLE_CHANCE = 192;
export const DEEP_STORM = STORM_DEPTH + 1;

// Plants grow on soil at least this moist, between these temperature steps (8 to 36 C).
export const GROWTH_MOISTURE = 5;
export const GROWTH_COLDEST = 18;
export const GROWTH_HOTTEST = 32;

/** Pressure steps by which the weather can differ from the mean. */
export const WEATHER_RANGE = 7;
/** Ticks between the moments at which the weather is drawn afresh. It changes evenly in between. */
export const WEATHER_EPOCH = 512;
// In sixteenths of a pressure step: the height of a ridge or depth of a trough, and the swing of the whole planet.
export const RIDGE_LEAST = 12;
export const RIDGE_SPAN = 32;
export const SWING = 56;
// Ridges drift at one of a few speeds, in 256ths of a block a tick.
export const DRIFT_LEAST = 5;
export const DRIFT_SPEEDS = 3;

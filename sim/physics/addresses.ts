/**
 * The kernels' memory, in bytes. Both TypeScript and AssemblyScript read this file.
 *
 * Each live chunk has a slot: its layers from the bottom up, between a floor and a ceiling of wall. A layer is one
 * 16 x 16 plane of bytes for each field, so that one instruction handles a row of cells, and then a header.
 * A cell is known by its address in the first plane.
 */
export const ROW = 16;
export const PLANE = 256;
export const LAYER = 2048;

// The planes of a layer.
export const MATERIAL = 0;
export const LEVEL = 256;
export const IMPURITY = 512;
export const AMOUNT = 768;
export const PRESSURE = 1024;
export const TEMPERATURE = 1280;
export const TRAITS = 1536;

// The header of a layer. First the neighbour table: the address of the next layer each way, or of the wall.
export const EAST = 1792;
export const WEST = 1796;
export const SOUTH = 1800;
export const NORTH = 1804;
/** The bytes y, chunk z and chunk x. */
export const POSITION = 1808;
// Masks of the rows that changed since each process last looked. The other rows sleep.
export const FALL_ROWS = 1812;
export const SPREAD_ROWS = 1814;
export const LEVEL_ROWS = 1816;
/** `SPREAD_ROWS` as it was when this tick's spreading began. */
export const SPREADING_ROWS = 1818;
/** The levelling for which `UNCLAIMED` was filled in. */
export const UNCLAIMED_STAMP = 1820;
/** A mask for each row: standing water that no body has claimed yet. */
export const UNCLAIMED = 1824;
// Eight masks of rows that the slow rules must look at again. An exchange between pairs has one for each parity.
export const CONDUCTING = 1856;
export const SEEPING = 1860;
export const DRIFTING = 1864;
export const UNSURVEYED = 1868;
export const UNSWEPT = 1870;
/** The rows that were due when the exchange at hand began. */
export const EXCHANGING = 1872;
/** A byte: how the sweep down the columns left the layer. */
export const REST = 1874;
// Masks of the rows that hold each kind of thing.
export const SOLID_ROWS = 1876;
export const ALOFT_ROWS = 1878;
export const PHASE_ROWS = 1880;
export const FILM_ROWS = 1882;

// A slot's ceiling lends its planes to the sky over each column.
export const SKY_CLIMATE = TEMPERATURE;
export const SKY_WEATHER = PRESSURE;
/** The way the wind blows, -1 or 1, along x and along z. */
export const SKY_WIND_X = IMPURITY;
export const SKY_WIND_Z = AMOUNT;

// The bits of a traits byte. The low three are a class of conductor; of two cells, the lower class counts.
export const CONDUCTOR = 7;
export const POROUS = 8;
export const LOOSE = 16;
export const CLEAR = 32;
export const SOURCE = 64;
export const MELTS = 128;

export const WALL_MATERIAL = 255;

// 32-bit integers that describe the planet.
export const SLOT_COUNT = 0;
export const HEIGHT = 4;
export const CHUNKS_X = 8;
export const CHUNKS_Z = 12;
export const SEA_LEVEL = 16;
export const CLOUD_TOP = 20;
export const CHANCE_KEY = 24;
export const WEATHER_KEY = 28;
export const LEVELLINGS = 32;
/** Written and never read, to keep a compiler from moving or dropping the work behind a value. */
export const SINK = 36;
/** A 64-bit float: the temperature steps that the sun, the sky, sources and changes of phase have added. */
export const BOOKED_HEAT = 40;
/** No live block, ice or lava lies above this y. It may be higher than it needs to be. */
export const SKYLINE = 48;

// 32-bit integers from the laws, whose table in sim/laws.ts says what each is.
export const HEAT_CAPACITY_ON = 52;
export const COARSE_SKY_ON = 56;
export const SHELTER_ON = 60;
export const FLOW_ON = 64;
export const VAPOUR_ON = 68;
export const HEAT_ON = 72;
export const PRESSURE_ON = 76;
export const SUN_ON = 80;
export const WEATHER_ON = 84;
export const DAY_LENGTH = 88;
export const SUN_SIXTEENTHS = 92;
export const SPREAD_LIMIT = 96;
export const LEVELLING_LIMIT = 100;
export const SEEP_CHANCE = 104;
export const WIND_CHANCE = 108;
export const GROWTH_CHANCE = 112;
export const FREEZING_STEP = 116;
export const BOILING_STEP = 120;
// Tables of 16 bytes from the laws.
export const CONDUCTION_CHANCES = 128;
export const CONDUCTION_BANDS = 144;
export const EVAPORATION_CHANCES = 160;

/** The materials that lava sets into: a full block, and less. */
export const QUENCHED_FULL = 176;
export const QUENCHED_PART = 177;
/** A 32-bit integer: whether any material has the trait `MELTS`. */
export const MELTING_ON = 180;
/** A table of 64 bytes from the laws: the temperature step of each climate, once `warmth` is added. */
export const CLIMATES = 192;
// Tables by material.
export const TRAITS_TABLE = 256;
export const SOURCE_TABLE = 512;
export const GROWTH_TABLE = 768;

// A byte for each y, with a margin both ways: whether any slot has rows awake there.
export const FALL_LAYERS = 1040;
export const SPREAD_LAYERS = 1328;
export const LEVEL_LAYERS = 1616;

/** Planes that the sweep down the columns carries from one layer to the next. */
export const COLUMN_STATE = 2048;
export const NOISE = 3584;
export const NOISE_BYTES = 4096;
/** A plane of masks: the pairs of the layer at hand that have something to exchange. */
export const UNSETTLED = 7936;
/**
 * Four bytes for each y, with a margin both ways: one for each exchange in the order of their masks and one for runoff. An exchange's byte
 * has a bit for each parity: whether any slot has rows due there.
 */
export const DUE_LAYERS = 8208;
/** A layer of wall, between two more. */
export const WALL = 12288;
/** The slots, and after them scratch space. */
export const SLOTS = 16384;

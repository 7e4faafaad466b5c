/** Every case of `microplanet bench`, in the order of the table. */
import type { Benchmark, Figure } from './measure.ts';

interface Common {
  /** The cases that its figures are compared with, which run along with it. */
  readonly beside?: readonly string[];
  /** A path, from the current folder, to data that is not ours to ship. `all` skips the case if it is absent. */
  readonly data?: string;
  /** Further figures, worked out from the values of one round. */
  readonly derive?: (values: Record<string, number>) => Figure[];
}

export interface NodeCase extends Common {
  readonly load: () => Promise<Benchmark>;
  /** Runs a single round in a fresh process, as a measure of memory must. */
  readonly once?: boolean;
}

/** A function of `runner.py`, which gives steps a second. */
export interface PythonCase extends Common {
  readonly requirements: readonly string[];
  readonly figure: Omit<Figure, 'key' | 'value' | 'unit'>;
  /** Its work is done in a server, which the CPU clock of Python does not see. */
  readonly wallClock?: boolean;
}

const beside = ['minigrid'];
const per = 'minigrid';
const CLIENT = { requirements: ['gymnasium', 'pyzmq'], wallClock: true };

export const CASES: Record<string, NodeCase | PythonCase> = {
  minigrid: { requirements: ['minigrid==3.3.0'], figure: { label: 'MiniGrid DoorKey-8x8' } },
  crafter: { beside, requirements: ['gymnasium', 'crafter==1.8.3', 'numba'], figure: { label: 'Crafter', per } },
  craftax: {
    beside,
    requirements: ['gymnasium', 'craftax==1.6.1'],
    figure: { label: 'Craftax-Classic, 128 envs', per },
  },
  'find-water': { beside, load: async () => (await import('./steps.ts')).findWater },
  flat: { beside, load: async () => (await import('./steps.ts')).flat },
  occlusion: { beside: ['find-water'], load: async () => (await import('./steps.ts')).occlusion },
  flood: { beside, load: async () => (await import('./steps.ts')).flood },
  survive: { beside, load: async () => (await import('./steps.ts')).survive },
  travel: { beside, load: async () => (await import('./steps.ts')).travel },
  'one-chunk': { beside, load: async () => (await import('./steps.ts')).oneChunk },
  'hidden-laws': { beside, load: async () => (await import('./steps.ts')).hiddenLaws },
  puzzle: { beside, load: async () => (await import('./steps.ts')).puzzle },
  certify: { load: async () => (await import('./certify.ts')).certify },
  reset: { beside, load: async () => (await import('./steps.ts')).reset },
  'laws-off': { beside, load: async () => (await import('./steps.ts')).lawsOff },
  pixels: { beside: ['crafter'], load: async () => (await import('./steps.ts')).pixels },
  floor: { beside, load: async () => (await import('./steps.ts')).floor },
  threads: { beside, load: async () => (await import('./batches.ts')).threads },
  'many-envs': { beside: ['threads'], load: async () => (await import('./batches.ts')).manyEnvs },
  'episode-options': { beside, load: async () => (await import('./batches.ts')).episodeOptions },
  'python-batch': {
    beside: ['minigrid', 'threads'],
    ...CLIENT,
    figure: { label: '`FindWater-v1` from Python, 128 envs, two threads', per, atLeast: 12, goal: 30 },
    derive: (rates) => [
      {
        key: 'python-share',
        label: 'The same, as a share of that batch in TypeScript',
        value: rates['python-batch'] / rates['two-threads'],
        unit: 'of it',
        atLeast: 0.85,
        goal: 0.95,
      },
    ],
  },
  'python-views': {
    beside: ['python-batch'],
    ...CLIENT,
    figure: { label: 'That batch from Python with `copy=False`', per: 'python-batch' },
  },
  'python-search': {
    beside: ['python-batch'],
    ...CLIENT,
    figure: { label: 'That batch from Python, with a restore before each step and a save after' },
    derive: (rates) => [
      {
        key: 'search-cost',
        label: 'The cost of such a transition',
        value: rates['python-batch'] / rates['python-search'],
        unit: 'plain steps',
        atMost: 10,
        goal: 4,
      },
    ],
  },
  'python-puzzle': {
    beside,
    ...CLIENT,
    figure: { label: '`Puzzle-v0` from Python, 128 envs, two threads', per, atLeast: 16, goal: 60 },
  },
  'python-single': {
    beside: ['find-water'],
    ...CLIENT,
    figure: { label: '`FindWater-v1` from Python, one env', per, atLeast: 1.04, goal: 2 },
    derive: (rates) => [
      {
        key: 'split-wire',
        label: 'Added to a `FindWater-v1` step by the wire and Python',
        value: 1e6 / rates['python-single'] - 1e6 / rates['find-water'],
        unit: 'µs',
      },
    ],
  },
  ppo: { beside, load: async () => (await import('./training.ts')).ppo },
  'ppo-wasm': { beside, load: async () => (await import('./training.ts')).ppoWasm },
  'ppo-blocks': { beside, load: async () => (await import('./training.ts')).ppoBlocks },
  maps: { beside: ['minigrid', 'survive'], load: async () => (await import('./maps.ts')).maps },
  split: { load: async () => (await import('./steps.ts')).split },
  restore: { load: async () => (await import('./steps.ts')).restore },
  scenes: { load: async () => (await import('./scenes.ts')).scenes },
  terrain: { beside, load: async () => (await import('./terrain.ts')).terrain },
  'surface-vanilla': {
    data: '../shared/samples/surface-rules',
    load: async () => (await import('./surface-rule.ts')).vanillaSurfaceRule,
  },
  'surface-pocket': { load: async () => (await import('./surface-rule.ts')).simpleSurfaceRule },
  ores: { load: async () => (await import('./store.ts')).ores },
  viewer: { load: async () => (await import('./viewer.ts')).viewer },
  'store-stream': { once: true, load: async () => (await import('./store.ts')).streamEarth },
  'store-edits': { once: true, load: async () => (await import('./store.ts')).editEarth },
  'memory-pocket': { once: true, load: async () => (await import('./memory.ts')).pocketMemory },
  'memory-earth': { once: true, load: async () => (await import('./memory.ts')).earthMemory },
  'memory-resets': { once: true, load: async () => (await import('./memory.ts')).resetMemory },
  'memory-batch': { once: true, load: async () => (await import('./memory.ts')).batchMemory },
};

export const QUICK_CASES = ['find-water', 'floor', 'split'];

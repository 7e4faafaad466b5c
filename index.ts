/** The package's public names. Whatever is exported here is promised for good. */
import { spillToFile } from './env/node/spill-file.ts';
import { ChunkStore } from './sim/store/chunk-store.ts';

export type { ResetResult, StepResult } from './env/base.ts';
export { type Body, ITEM } from './env/body/body.ts';
export type { Info, Observation, Observations } from './env/buffers.ts';
export type { Description } from './env/describe.ts';
export type { Env } from './env/env.ts';
export { type LoadMapOptions, loadMap } from './env/node/map-files.ts';
export { make, makeParallel, makeVec, Planet, raiseMap, registerTask } from './env/node/with-files.ts';
export type { EnvOptions } from './env/options.ts';
export type { ParallelEnv } from './env/parallel.ts';
export type { RenderOptions } from './env/render/render.ts';
export type { Saved } from './env/saved.ts';
export type { Space } from './env/spaces.ts';
export { groundY, standOnDryGround } from './env/tasks/layout.ts';
export { listTasks } from './env/tasks/registry.ts';
export type { Scene, Task } from './env/tasks/task.ts';
export type { SavedEnv } from './env/vector/batch.ts';
export type { VectorOptions } from './env/vector/options.ts';
export type { VectorInfo, VectorReset, VectorStep } from './env/vector/results.ts';
export type { VectorEnv } from './env/vector/vector-env.ts';
export type { Block, BlockInput } from './sim/block-fields.ts';
export { InputError } from './sim/errors.ts';
export type { Laws } from './sim/laws.ts';
export { type ExportedMap, type ExportOptions, exportMap } from './sim/maps/export.ts';
export type { Legend } from './sim/maps/legend.ts';
export type { MapSource } from './sim/maps/level.ts';
export type { RpgMap } from './sim/maps/rpg-map.ts';
export type { PlanetOptions } from './sim/planet-options.ts';
export type { Random, Seed } from './sim/random.ts';
export type { OreAttempt, OreChunk, OreHooks } from './sim/terrain/ores/hooks.ts';
export type { OreRule } from './sim/terrain/ores/table.ts';

ChunkStore.spill = spillToFile;

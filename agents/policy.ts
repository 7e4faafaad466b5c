import type { Description } from '../env/core/description.ts';
import type { Observation } from '../env/core/results.ts';
import type { ParallelEnv } from '../env/multi-agent.ts';
import type { EnvOptions } from '../env/options.ts';
import type { Random } from '../sim/random.ts';

/** Plays one body for one episode. */
export interface Agent {
  act(observation: Observation, mask: Uint8Array): number;
}

export interface AgentContext {
  readonly description: Description;
  /** This agent's own stream, from the episode's seed. */
  readonly random: Random;
  /** The whole env. An agent that touches it no longer plays from observations alone. */
  readonly env: ParallelEnv;
  /** The index of the body that it plays. */
  readonly body: number;
}

export interface Policy {
  /** The options that it needs, such as its kind of observation. */
  readonly options?: EnvOptions;
  create(context: AgentContext): Agent;
}

/** The players that the page offers, other than the keyboard. */

import { noop, random } from '../../../agents/baselines.ts';
import experts from '../../../agents/experts.ts';
import { startPlayers } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { sceneOf } from '../../../env/internal.ts';
import type { EnvOptions } from '../../../env/options.ts';
import { type Certificate, certifyPuzzle } from '../../../env/puzzles/certify.ts';
import type { PuzzleLand } from '../../../env/puzzles/land.ts';
import { replayActions } from '../../../env/puzzles/plan.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { nameOf } from '../../../env/tasks/versions.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { POLICY_FILE } from '../messages.ts';
import type { Pilot } from './session.ts';

/** They decide the shape of what a policy reads, and nothing of what happens. */
const SENSES = ['observation', 'window', 'pixels'];

export interface Player {
  readonly pilot?: Pilot;
  /** The options that it needs in place of the episode's. */
  readonly senses?: EnvOptions;
}

const playerOf = (policy: Policy): Required<Player> => ({
  pilot: (env) => startPlayers(env, policy),
  senses: Object.fromEntries(Object.entries(policy.options ?? {}).filter(([name]) => SENSES.includes(name))),
});

/** A script expects to have played from the start, so in the middle of an episode it plays as an expert does. */
function scriptedPlayer(task: string): Player {
  const { pilot, senses } = playerOf(scriptedPolicy(task));
  return {
    senses,
    pilot(env) {
      const { steps, bodies } = sceneOf(env);
      if (steps === 0) return pilot(env);
      const advisers = bodies.map(({ index }) => experts(env, index));
      return () => Int32Array.from(bodies, ({ finished, index }) => (finished ? ACTION.noop : advisers[index]()));
    },
  };
}

function wordCertificate({ certified, actions, laws, reason }: Certificate): string {
  if (!certified) return `This puzzle is not certified: ${reason}.`;
  const needs = laws.length > 0 ? `the laws ${laws.join(', ')}` : 'none of the laws';
  return `Certified: the solution wins at step ${actions.length}, and needs ${needs}.`;
}

/** Certifies the puzzle, tells the result, and plays the actions that won. */
const certificatePilot =
  (tell: (notice: string) => void): Pilot =>
  (env) => {
    const scene = sceneOf(env);
    const certificate = certifyPuzzle((scene.terrain as PuzzleLand).board.puzzle);
    if (certificate.actions.length === 0) throw new InputError(wordCertificate(certificate));
    tell(wordCertificate(certificate));
    const next = replayActions(scene, certificate.actions);
    return () => Int32Array.of(next());
  };

export const hasCertificates = (task: string): boolean => nameOf(task) === 'Puzzle';

export async function playerNamed(task: string, agent: string, tell: (notice: string) => void): Promise<Player> {
  if (agent === 'keyboard') return {};
  if (agent === 'scripted') return scriptedPlayer(task);
  if (agent === 'certificate' && hasCertificates(task)) return { pilot: certificatePilot(tell) };
  if (agent === 'random') return playerOf(random);
  if (agent === 'noop') return playerOf(noop);
  if (agent === 'trained') {
    const response = await fetch(POLICY_FILE);
    if (response.ok) {
      // TensorFlow.js is fetched only for a trained agent.
      const { trainedPolicy } = await import('./trained.ts');
      return playerOf(trainedPolicy(new Uint8Array(await response.arrayBuffer())));
    }
  }
  throw new InputError(`unknown agent "${agent}"; choose one from the list`);
}

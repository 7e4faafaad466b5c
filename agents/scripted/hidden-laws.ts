/**
 * The ideal learner of HiddenLaws. It reads only `self`, and takes the laws for independent: it guesses in the first
 * trial of each kind, and whatever came of that tells it the gate for all the rest.
 */
import type { Observations } from '../../env/core/results.ts';
import { sceneOf } from '../../env/internal.ts';
import type { ParallelEnv } from '../../env/multi-agent.ts';
import { maskWriter } from '../../env/observations/mask.ts';
import { writeSelf } from '../../env/observations/self.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { DX, DZ, FACINGS } from '../../env/rules/geometry.ts';
import { namesOf, numbered } from '../../env/rules/table.ts';
import { towardGate } from '../../env/tasks/hidden-laws/gates.ts';
import { KINDS } from '../../env/tasks/hidden-laws/trials.ts';
import type { PrivilegedPolicy } from './puzzle.ts';

/** A gate that is opened with fewer steps left may lose though it is right, and so teaches nothing by losing. */
const STEPS_FOR_A_VERDICT = 3;
const GATES = [0, 1];

class Learner {
  readonly #fields: Readonly<Record<string, number>>;
  /** By kind of trial, the gate to open. */
  readonly #gates = KINDS.map(() => 0);
  /** The gate that it saw opened in this trial. */
  #opened: { gate: number; isInTime: boolean } | undefined;
  #wasShut = false;

  constructor(fieldNames: readonly string[]) {
    this.#fields = numbered(fieldNames);
  }

  /** Call it at every step. As an expert it learns from whatever the body did, advised or not. */
  choose(self: Float32Array): number {
    const read = (name: string): number => self[this.#fields[name]];
    const kind = KINDS.findIndex(({ trait }) => read(`tests_${trait}`) === 1);
    const facing = FACINGS.findIndex((way) => read(`facing_${way}`) === 1);
    const offsets = GATES.map((gate) => [read(`plot${gate + 1}_dx`), read(`plot${gate + 1}_dz`)]);
    const stepsLeft = read('trial_steps_left');
    // The goal's second test forbids opening both gates, so its share is that of the gates that are open.
    const openGates = GATES.length * read('goal2_share');

    if (openGates !== 1) this.#opened = undefined;
    else if (this.#wasShut) {
      const ahead = offsets.findIndex(([dx, dz]) => dx === DX[facing] && dz === DZ[facing]);
      if (ahead >= 0) this.#opened = { gate: ahead, isInTime: stepsLeft >= STEPS_FOR_A_VERDICT };
    }
    this.#wasShut = openGates === 0;
    if (this.#opened && read('goal1_hold') === 0) this.#gates[kind] = this.#opened.gate;
    else if (this.#opened?.isInTime && stepsLeft === 1) this.#gates[kind] = 1 - this.#opened.gate;
    if (openGates > 0) return ACTION.noop;

    const { trait, isHelpful } = KINDS[kind];
    const revealed = read(`law_${trait}`);
    const gate = revealed === 0 ? this.#gates[kind] : +(revealed > 0 !== isHelpful);
    const [dx, dz] = offsets[gate];
    // The region of the gates is centred on the pen.
    const [outX, outZ] = [Math.sign(dx - read('goal2_dx')), Math.sign(dz - read('goal2_dz'))];
    const side = FACINGS.findIndex((_, way) => DX[way] === outX && DZ[way] === outZ);
    return towardGate(side, dx, dz, facing);
  }
}

function advise(env: ParallelEnv): () => number {
  const scene = sceneOf(env);
  const [body] = scene.bodies;
  const learner = new Learner(namesOf(scene.rules.self));
  const self = new Float32Array(scene.rules.self.length);
  const mask = new Uint8Array(scene.rules.actions.length);
  const writeMask = maskWriter(scene, false);
  return () => {
    writeSelf(scene, body, self, 0);
    writeMask(body, mask, 0);
    const action = learner.choose(self);
    return mask[action] ? action : ACTION.noop;
  };
}

export const hiddenLaws: PrivilegedPolicy = {
  options: { observation: 'blocks' },
  advise,
  create(description) {
    const learner = new Learner(description.self);
    return { act: ({ observation }) => learner.choose((observation as Observations['blocks']).self.data) };
  },
};

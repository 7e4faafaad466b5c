/** Carries out a body's action, by the task's table. */
import { InputError } from '../../sim/input/errors.ts';
import type { Scene } from '../tasks/task.ts';
import { RESULT, RESULTS } from './action-results.ts';
import type { Body } from './body.ts';

const RESULT_NUMBERS = new Map(Object.entries(RESULT));

/** Throws unless `action` is the number of one of `count` actions. `env` is the env's number, in a batch. */
export function checkAction(action: unknown, count: number, env?: number): void {
  if (Number.isInteger(action) && (action as number) >= 0 && (action as number) < count) return;
  const found = typeof action === 'number' ? `${action} is out of range` : `got the ${typeof action} ${String(action)}`;
  throw new InputError(
    `${env === undefined ? '' : `env ${env}: `}action: ${found}; an action is an integer from 0 to ${count - 1}`,
  );
}

/** `action` must be in range. */
export function act(scene: Scene, body: Body, action: number): void {
  const row = scene.rules.actions[action];
  body.action = action;
  body.target = -1;
  const result = row.perform(scene, body);
  const number = RESULT_NUMBERS.get(result);
  if (number === undefined) {
    throw new InputError(`the action ${row.name} gave ${String(result)}; give one of: ${RESULTS.join(', ')}`);
  }
  body.result = number;
}

import { defineTask } from '../../env/tasks/task.ts';
import { make } from '../../index.ts';

/** The steps from the only sight of the cue to the choice. */
const DELAY = 20;

const inert = (name: string) => ({ name, allowed: () => name === 'noop', perform: () => 'ok' as const });
const answer = (name: string) => ({ ...inert(name), allowed: ({ steps }: { steps: number }) => steps === DELAY });
const standard = make('Sandbox-v1').describe().actions;

/** Until the choice only `noop` is allowed, so the cue can be kept neither in the world nor in the last action. */
export const recall = defineTask({
  id: 'Recall-v0',
  goal: 'Say which cue the first observation had.',
  maxSteps: DELAY + 1,
  defaults: { planet: { preset: 'void', size: 1, height: 16 }, window: [3, 3, 3] },
  rules: {
    actions: [...standard.map(inert), answer('say_0'), answer('say_1')],
    self: [{ name: 'cue', bounds: [-1, 1], read: ({ steps, state }) => (steps === 0 ? 2 * (state as number) - 1 : 0) }],
  },
  setup({ bodies: [body], random }) {
    Object.assign(body, { x: 8, y: 1, z: 8 });
    return random.int(2);
  },
  outcome({ steps, rules }, cue, body) {
    if (steps <= DELAY) return undefined;
    return body.action === rules.action[`say_${cue}`] ? 'success' : 'failure';
  },
});

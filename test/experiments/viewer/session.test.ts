import fc from 'fast-check';
import { expect, test } from 'vitest';
import { random } from '../../../agents/baselines.ts';
import { startPlayers } from '../../../agents/players.ts';
import { Engine } from '../../../env/core/engine.ts';
import { ACTION, ACTION_NAMES } from '../../../env/rules/actions.ts';
import { parseRecording, replay } from '../../../env/state/recording.ts';
import { KEYS } from '../../../experiments/viewer/page/keys.ts';
import { outcomeOf } from '../../../experiments/viewer/worker/outcome.ts';
import { Session } from '../../../experiments/viewer/worker/session.ts';
import { playOn } from '../../env/support.ts';
import { NEWEST_TASKS } from '../../newest-tasks.ts';

function seek(session: Session, step: number): void {
  while (session.step !== step) session.approach(step);
}

const replayed = ({ recording }: Session) => replay(parseRecording(JSON.stringify(recording), 'saved'));

test.each(NEWEST_TASKS)('%s opens, and what is played by keys replays', (task) => {
  const session = new Session(task, {}, { seed: 1n });
  session.act(ACTION.turn);
  seek(session, 3);
  expect(replayed(session)).toEqual({ episodes: 1, steps: 3 });
});

test('scrubbing to any step, in any order, gives the state of plain play', () => {
  const options = { planet: { preset: 'pocket', size: 1, height: 32 }, maxSteps: 600 };
  const hashes: string[] = [];
  playOn(new Engine('Sandbox-v1', options), random, 2n, (engine) => hashes.push(engine.hash()));
  // Enough steps for the checkpoints to be thinned.
  expect(hashes.length).toBeGreaterThan(550);
  const session = new Session('Sandbox-v1', options, { seed: 2n }, (env) => startPlayers(env, random));
  const property = fc.property(fc.nat(hashes.length - 1), (step) => {
    seek(session, step);
    expect(session.env.hash()).toBe(hashes[step]);
  });
  fc.assert(property, { seed: 1, numRuns: 30, examples: [[100], [40], [hashes.length - 1]] });
});

test('acting after going back replaces the steps that followed', () => {
  const session = new Session('Sandbox-v1', {}, { seed: 0n });
  seek(session, 40);
  seek(session, 5);
  session.act(ACTION.dig_below);
  expect(session.steps).toBe(6);
  seek(session, 40);
  seek(session, 35);
  expect(replayed(session)).toEqual({ episodes: 1, steps: 40 });
});

test('edits belong to the timeline: any step shows them as it did, and a recording ends before the first', () => {
  const session = new Session('Sandbox-v1', {}, { seed: 0n });
  expect(() => session.use('lava', [3, 2, 3])).toThrow(/no room/);
  // Step 32 has a checkpoint from before its edit.
  const edits = [
    [4, 'lava'],
    [4, 'water'],
    [32, 'water'],
    [35, 'lava'],
    [40, 'body'],
  ] as const;
  const hashes: string[] = [];
  for (let step = 0; step <= 40; step++) {
    seek(session, step);
    for (const [i, [at, tool]] of edits.entries()) if (at === step) session.use(tool, [3 + i, 50, 3]);
    hashes.push(session.env.hash());
  }
  const copy = new Session('Sandbox-v1', {}, session.timeline());
  for (const step of [39, 4, 3, 32, 31, 35, 40, 33]) {
    for (const each of [session, copy]) seek(each, step);
    expect([session.env.hash(), copy.env.hash(), session.steps]).toEqual([hashes[step], hashes[step], 40]);
  }
  expect(replayed(session)).toEqual({ episodes: 1, steps: 4 });
  seek(session, 3);
  session.act(ACTION.turn);
  seek(session, 10);
  expect(replayed(session)).toEqual({ episodes: 1, steps: 10 });
});

test.each([
  ['lava', (session: Session, [x, y, z]: number[]) => session.use('lava', [x, y, z])],
  ['a fall', (session: Session, [x, y, z]: number[]) => session.use('body', [x, y + 20, z])],
  ['thirst', ({ scene }: Session) => Object.assign(scene.bodies[0], { thirst: 1, health: 0.01 })],
])('a death by %s is named, and an episode that is over refuses keys and clicks', (cause, endanger) => {
  const session = new Session('Sandbox-v1', { planet: 'void' }, { seed: 0n });
  const [body] = session.scene.bodies;
  endanger(session, [body.x, body.y, body.z]);
  while (!session.isOver) seek(session, session.step + 1);
  const hash = session.env.hash();
  expect([outcomeOf(session.scene, body), session.env.hash()]).toEqual([`Died of ${cause}`, hash]);
  expect(() => session.use('water', [3, 9, 3])).toThrow(/episode is over/);
  expect(() => session.act(ACTION.turn)).toThrow(/episode is over/);
});

test('on earth, pouring needs the body nearby', () => {
  const session = new Session('Sandbox-v1', { planet: 'earth' }, { seed: 0n });
  const [{ x, z }] = session.scene.bodies;
  expect(() => session.use('water', [x + 200, 150, z])).toThrow(/Move the body there/);
  session.use('body', [x + 201, 150, z]);
  session.use('water', [x + 200, 150, z]);
  expect(session.env.planet.get(x + 200, 150, z).material).toBe('water');
});

test('a recording that differs stops at the last step that matched', () => {
  const played = new Session('Sandbox-v1', {}, { seed: 0n });
  seek(played, 9);
  const { episode } = played;
  episode.actions[6] = [ACTION.turn];
  const session = new Session('Sandbox-v1', {}, { episode, name: 'play.json' });
  expect(() => seek(session, 9)).toThrow(/^play.json first differs at step 7: the state hash/);
  expect([session.step, session.isOver, session.env.hash().slice(0, 16)]).toEqual([6, true, episode.hashes[6]]);
});

test('every action has a key of its own', () => {
  const bindings = Object.values(KEYS).flat();
  expect(bindings.map(([, , action]) => action).sort()).toEqual(ACTION_NAMES.toSorted());
  expect(new Set(bindings.map(([key]) => key)).size).toBe(ACTION_NAMES.length);
});

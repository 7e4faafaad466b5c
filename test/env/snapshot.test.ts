import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make } from '../../env/env.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { decodeSnapshot, encodeSnapshot } from '../../env/state/snapshot.ts';
import { InputError } from '../../sim/input/errors.ts';
import { hashTrail, wander } from './support.ts';

function started(task = 'FindWater-v1', options = {}, seed = 1) {
  const env = make(task, options);
  env.reset({ seed });
  wander(env.engine, 10, 1n);
  return env;
}

test('a cut, corrupted or foreign snapshot is refused, and the env is left as it was', () => {
  const good = started().snapshot();
  const env = started('FindWater-v1', {}, 2);
  const hash = env.hash();
  const place = fc.nat(good.length - 1);
  fc.assert(
    fc.property(place, place, fc.integer({ min: 1, max: 255 }), (end, at, bits) => {
      expect(() => env.restore(good.slice(0, end))).toThrow(InputError);
      expect(() => env.restore(good.with(at, good[at] ^ bits))).toThrow(InputError);
    }),
    { seed: 1, numRuns: 50 },
  );
  const { planet, ...header } = decodeSnapshot(good);
  const episode = header.episode as { bodies: object[] };
  const astray = { ...episode, bodies: [{ ...episode.bodies[0], x: 32 }] };
  const refusals: [unknown, RegExp][] = [
    [good.slice(0, -1), /cut short or corrupted/],
    [good.with(4, 2), /format version 2/],
    [new Uint8Array(100), /not a snapshot/],
    ['text', /takes what snapshot\(\) or save\(\) returned/],
    [started('Sandbox-v1').snapshot(), /from Sandbox-v1, and this env runs FindWater-v1/],
    [started('Sandbox-v1').save(), /from Sandbox-v1/],
    [started('FindWater-v1', { lawSplit: 'test' }).snapshot(), /option "lawSplit"/],
    [started('FindWater-v1', { split: 'test' }).save(), /option "split"/],
    [encodeSnapshot({ ...header, episode: astray }, planet), /do not fit/],
    [encodeSnapshot(header, planet.subarray(0, 40)), /./],
  ];
  for (const [from, message] of refusals) expect(() => env.restore(from as Uint8Array)).toThrow(message);
  expect(() => env.restore(good, { reseed: -1 })).toThrow(/non-negative/);
  expect(env.hash()).toBe(hash);
});

test('a state fits an env that observes differently, even before its first reset', () => {
  const source = started();
  for (const from of [source.snapshot(), source.save()]) {
    const env = make('FindWater-v1', { observation: 'flat', window: [5, 5, 5], hide: ['pressure'] });
    expect(env.restore(from).info.steps).toBe(10);
    expect(env.hash()).toBe(source.hash());
  }
});

test('a save can be restored again and again, until it is freed', () => {
  const env = started();
  const saved = env.save();
  const trail = hashTrail(env.engine, 20, 2n);
  env.save().free();
  env.save();
  for (let again = 0; again < 2; again++) {
    env.restore(saved);
    expect(hashTrail(env.engine, 20, 2n)).toEqual(trail);
  }
  saved.free();
  saved.free();
  expect(() => env.restore(saved)).toThrow(/has been freed/);
});

test('reseeding keeps the present and changes the weather to come', () => {
  const env = started('Sandbox-v1');
  const saved = env.save();
  const present = env.restore(saved).observation;
  const futures = [undefined, 3, 3, 4].map((reseed) => {
    expect(env.restore(saved, { reseed }).observation).toEqual(present);
    for (let step = 0; step < 400; step++) env.step(ACTION.noop);
    const air = new Uint32Array(32 * 32);
    env.planet.readWords(0, 40, 0, 32, 1, 32, air);
    return air.join();
  });
  expect([futures[1] === futures[2], new Set(futures).size]).toEqual([true, 3]);
});

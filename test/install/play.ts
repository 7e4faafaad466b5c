/** A user's program, which scripts/installs.mjs compiles and runs against each install of the npm package. */
import assert from 'node:assert/strict';
import { make, makeVec } from 'microplanet';
import { connect, serve } from 'microplanet/bridge';

const TASK = 'FindWater-v1';
const server = await serve();
const client = await connect(server.endpoint);
const [env, envs, remote] = [make(TASK), await makeVec(TASK, { numEnvs: 1, threads: 1 }), await client.make(TASK)];

const { observation } = env.reset({ seed: 7 });
assert.equal(observation.window.shape[0], 6);
const first = env.hash();
await Promise.all([envs.reset({ seed: 7 }), remote.reset({ seed: 7 })]);
for (const action of [1, 2, 3]) await Promise.all([env.step(action), envs.step([action]), remote.step(action)]);
assert.notEqual(env.hash(), first);
assert.deepEqual([...(await envs.hash()), await remote.hash()], [env.hash(), env.hash()]);

// @ts-expect-error: this would compile if the package's types had not resolved.
assert.throws(() => make(TASK, { observation: 'smell' }));

client.close();
await Promise.all([envs.close(), server.close()]);
console.log(`one env, a thread and a server agree on ${env.hash()}`);

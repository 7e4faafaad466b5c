/** A user's program that trains, loads and scores, which scripts/installs.mjs runs against each install. */
import assert from 'node:assert/strict';
import { evaluate, loadPolicy, type Policy, scripted, train } from 'microplanet/agents';

const TASK = 'FindWater-v1';
const episodes = 3;

const run = await train({ task: TASK, steps: 400, numEnvs: 4, env: { observation: 'blocks' }, out: 'runs/a' });
assert.equal(run.steps, 400);
const policy = await loadPolicy('runs/a');
const score = await evaluate(TASK, policy, { episodes });
assert.deepEqual(await evaluate(TASK, run.policy, { episodes }), score);

const still: Policy = { create: ({ actions }) => ({ act: () => actions.indexOf('noop') }) };
assert.equal((await evaluate(TASK, still, { episodes })).successRate, 0);
assert.equal((await evaluate(TASK, scripted(TASK), { episodes })).successRate, 1);

// @ts-expect-error: this would compile if the package's types had not resolved.
await assert.rejects(train({ task: TASK, memory: 'lstm' }));

console.log(`a policy trained on the ${run.backend} backend plays the same once loaded: ${score.hash}`);

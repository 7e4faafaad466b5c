/** What the tools cost a model, counted by the o200k_base tokenizer. It prints the figures of docs/language-models.md. */
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { CHAT_TOOLS } from '../../../agents/llm/calls.ts';
import { PROBLEMS } from '../../../agents/llm/problems.ts';
import { type Problem, Session } from '../../../agents/llm/session.ts';
import { transcribe } from '../../../agents/llm/transcripts.ts';
import { findScript } from '../../../agents/scripted/registry.ts';
import { makeParallel } from '../../../env/multi-agent.ts';
import { Random } from '../../../sim/random.ts';
import { NEWEST_TASKS } from '../../newest-tasks.ts';
import { repliesOf, sendBack } from './support.ts';

const EPISODES = 6;
/** Survive and Sandbox would go on for 10,000 steps. */
const LONGEST = 400;

/** Of an even count, the higher of the middle two. */
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** For a task with no expert: walks to places drawn at random. */
function wander(problem: Problem): string[] {
  const [session, random] = [new Session(problem), new Random(0n, 'wander')];
  const replies = Array.from({ length: 20 }, () =>
    session.call('go_to', { x: random.between(-8, 8), z: random.between(-8, 8) }),
  );
  return replies.filter(({ isError }) => !isError).map(({ text }) => text);
}

test.each(NEWEST_TASKS)('%s: the median reply has at most 300 tokens, and the prompt at most 900', (task) => {
  const env = makeParallel(task, { observation: 'text' });
  const options = /^(Survive|Sandbox)/.test(task) ? { maxSteps: LONGEST } : {};
  const problems = Array.from({ length: EPISODES }, (_, seed) => ({ task, options, seed }));
  const replies = problems.flatMap((problem) => (findScript(task) ? repliesOf(transcribe(problem)) : wander(problem)));
  const figures = {
    prompt: Math.max(...problems.map((problem) => countTokens(new Session(problem).prompt))),
    reply: median(replies.map((reply) => countTokens(reply))),
    text: median(problems.map(({ seed }) => countTokens(env.reset({ seed })[0].observation))),
  };
  console.log(task, JSON.stringify(figures));
  expect(figures.reply).toBeLessThanOrEqual(300);
  expect(figures.prompt).toBeLessThanOrEqual(900);
});

test('on the list, the expert takes a median of at most 25 calls and 8,000 tokens, and every transcript wins again', () => {
  const transcripts = PROBLEMS.map((problem) => JSON.parse(JSON.stringify(transcribe(problem))));
  const calls = transcripts.map((transcript) => repliesOf(transcript).length);
  const tokens = transcripts.map((transcript) => sum(repliesOf(transcript).map((reply) => countTokens(reply))));
  const prompts = PROBLEMS.map((problem) => countTokens(new Session(problem).prompt));
  const spread = (values: number[]): string => `median ${median(values)}, most ${Math.max(...values)}`;
  console.log(`calls: ${spread(calls)}; tokens of replies: ${spread(tokens)}; prompt: ${spread(prompts)}`);
  console.log(`definitions of the tools: ${countTokens(JSON.stringify(CHAT_TOOLS))}`);
  expect(PROBLEMS).toHaveLength(100);
  expect(median(calls)).toBeLessThanOrEqual(25);
  expect(median(tokens)).toBeLessThanOrEqual(8000);
  expect(Math.max(...prompts)).toBeLessThanOrEqual(900);
  for (const transcript of transcripts) {
    const { session, replies } = sendBack(transcript);
    expect(replies).toEqual(repliesOf(transcript));
    expect(session.result.success, JSON.stringify([transcript.options, transcript.seed])).toBe(true);
  }
});

/** The built commands, with the protocol's own client. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import type { Transcript } from '../../../agents/llm/transcripts.ts';
import { temporaryFolder } from '../../experiments/support.ts';
import { CLI, userProject } from '../../user-project.ts';
import { callsOf, repliesOf } from './support.ts';

const BUNDLED = resolve('bridge/python/microplanet/server/lib/serve-main.mjs');

const run = (program: string, line: string, cwd: string) =>
  spawnSync(process.execPath, [program, ...line.split(' ')], { cwd, encoding: 'utf8' });

async function connect(program: string, line: string, cwd: string): Promise<Client> {
  const client = new Client({ name: 'test', version: '0' });
  onTestFinished(() => client.close());
  const args = [program, 'mcp', ...line.split(' ')];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, stderr: 'ignore' }));
  return client;
}

test.each([
  ['the npm package', CLI],
  ['the wheel', BUNDLED],
])('from %s, a client wins by a transcript, and the recording replays', async (_name, program) => {
  const cwd = temporaryFolder();
  const episode = 'Puzzle-v0 --depth 2 --seed 5';
  expect(run(program, `transcripts ${episode} --episodes 1 --out a.jsonl`, cwd).stdout).toContain('the expert won 1');
  const transcript: Transcript = JSON.parse(readFileSync(join(cwd, 'a.jsonl'), 'utf8'));
  const client = await connect(program, `${episode} --record a.json`, cwd);

  expect(client.getInstructions()).toMatch(/^Goal: Have/m);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['look', 'act', 'go_to', 'wait']);
  const { messages } = await client.getPrompt({ name: 'play' });
  expect(messages[0].content).toEqual({ type: 'text', text: (transcript.messages[0] as { content: string }).content });
  expect(await client.callTool({ name: 'wait', arguments: { steps: 0 } })).toMatchObject({
    isError: true,
    content: [{ text: 'Error: wait: steps: must be a whole number from 1 to 500. No step was taken.' }],
  });
  for (const [i, call] of callsOf(transcript).entries()) {
    const { content } = await client.callTool({ name: call.name, arguments: JSON.parse(call.arguments) });
    expect(content).toEqual([{ type: 'text', text: repliesOf(transcript)[i] }]);
  }
  expect(repliesOf(transcript).at(-1)).toContain('you won');
  expect(run(program, 'replay a.json', cwd).stdout).toContain(`all ${transcript.steps} steps match`);
});

test("what a user's task prints stays out of the protocol", () => {
  const cwd = userProject();
  writeFileSync(join(cwd, 'noisy.mjs'), "console.log('hello');");
  const { status, stdout, stderr } = run(CLI, 'mcp Puzzle-v0 --tasks noisy.mjs', cwd);
  expect([status, stdout, stderr]).toEqual([0, '', 'hello\n']);
});

test.each([
  ['mcp Puzzle-v0 --record mine.json', /no earlier output of the command/],
  ['mcp Puzzle-v0 --observation pixels', /Unknown argument: observation/],
  ['transcripts --out mine.jsonl', /exists already/],
  ['transcripts --out a.json', /end its name with .jsonl/],
  ['transcripts --out a.jsonl --seed 3', /--seed: the list of problems is fixed; name a task/],
  ['transcripts Sandbox-v1 --out a.jsonl', /Sandbox-v1 has no expert/],
  ['transcripts Puzzle-v0 --out a.jsonl --episodes 10001', /from 1 to 10000/],
])('%s is refused', (line, message) => {
  const cwd = temporaryFolder();
  for (const name of ['mine.json', 'mine.jsonl']) writeFileSync(join(cwd, name), '{}');
  expect(run(CLI, line, cwd)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

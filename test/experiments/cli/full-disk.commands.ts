/** Every command that writes a file, run from the build where there is no room for it. */
import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, openSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import yargs, { type CommandModule } from 'yargs';
import { random } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { train } from '../../../agents/train.ts';
import { writeFile } from '../../../env/node/write-file.ts';
import { Recorder } from '../../../env/state/recording.ts';
import { COMMANDS } from '../../../experiments/cli/commands.ts';
import { CLI } from '../../user-project.ts';
import { filesIn, temporaryFolder, underSizeLimit } from '../support.ts';

/** A new command belongs in this list or in the next. `bench` leaves the making of its Python environment to pip. */
const WRITING_NO_FILE = ['tasks', 'eval', 'audit', 'serve', 'bench', 'puzzle certify'];

/** What follows each command. With --force, each is free to replace the files that `earlierWork` makes. */
const WRITING: Record<string, string[]> = {
  run: ['FindWater-v1 --max-steps 2 --record a.json --video a.gif --force'],
  replay: ['recording.json --video a.gif --force'],
  train: ['--resume --out run', 'FindWater-v1 --backend wasm --num-envs 1 --overwrite --out run'],
  sweep: ['plan.json --out sweep'],
  report: ['sweep --out out --force'],
  view: ['FindWater-v1 --out out --force'],
  generate: ['--preset pocket --chunks 1 --out out --force'],
  'map inspect': ['level.json --preview a.png --force'],
  'map export': ['--out out --id 1 --force'],
  mcp: ['Puzzle-v0 --record a.json --force'],
  transcripts: ['Puzzle-v0 --episodes 1 --out a.jsonl --force'],
  'puzzle sample': ['--out a.json --force'],
  'puzzle mutate': ['first_plug --out a.json --force'],
  'puzzle show': ['first_plug --picture a.png --video a.gif --force'],
};

/** `mcp` writes its recording once a client has taken a step. */
const ONE_CALL = [
  {
    id: 0,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '0' } },
  },
  { id: 1, method: 'tools/call', params: { name: 'wait', arguments: { steps: 1 } } },
]
  .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  .join('');

/** The programs of `npm start` and `npm run pictures`. */
const SCRIPTS = ['cli/start.js start --backend wasm --out out --force', 'figures/main.js views'];

async function earlierWork(): Promise<string> {
  const folder = temporaryFolder();
  const config = { task: 'FindWater-v1', backend: 'wasm' as const, numEnvs: 1, hidden: [4] };
  await train({ ...config, out: join(folder, 'run'), signal: AbortSignal.abort() });
  cpSync('test/release/v1/sweep', join(folder, 'sweep'), { recursive: true });
  cpSync('sim/rpg-maker/shipped/Map001.json', join(folder, 'level.json'));
  const recorder = new Recorder();
  playEpisodes('FindWater-v1', { maxSteps: 2 }, random, { seed: 0, episodes: 1, onStep: recorder.onStep });
  const group = {
    name: 'small',
    tasks: ['FindWater-v1'],
    agents: ['random'],
    config: { env: { maxSteps: 1 } },
    episodes: 30,
  };
  const inputs = {
    'recording.json': recorder.recording,
    'plan.json': { groups: [group] },
    'out/MapInfos.json': [null],
  };
  for (const [name, value] of Object.entries(inputs)) writeFile(join(folder, name), JSON.stringify(value));
  const inFolder = ['results.csv', 'report.html', 'index.html', 'start.json', 'above.png', 'Map001.json', 'agent.gif'];
  for (const name of [
    'a.json',
    'a.jsonl',
    'a.gif',
    'a.png',
    'docs/images/views.png',
    ...inFolder.map((name) => `out/${name}`),
  ]) {
    writeFile(join(folder, name), `the earlier ${name}`);
  }
  return folder;
}

async function commandsUnder(words: string[] = []): Promise<string[]> {
  const help = await yargs(words)
    .scriptName('microplanet')
    .command(COMMANDS as CommandModule[])
    .wrap(null)
    .getHelp();
  const inner = [...help.matchAll(new RegExp(`^  ${['microplanet', ...words].join(' ')} ([\\w-]+)`, 'gm'))];
  const found: string[] = [];
  for (const [, word] of inner) found.push(...(await commandsUnder([...words, word])));
  return inner.length > 0 ? found : [words.join(' ')];
}

test('with no room, every command that writes a file fails with the cause, and leaves the earlier files whole', async () => {
  expect((await commandsUnder()).sort()).toEqual([...WRITING_NO_FILE, ...Object.keys(WRITING)].sort());
  const cwd = await earlierWork();
  const before = filesIn(cwd);
  const lines = Object.entries(WRITING).flatMap(([command, all]) =>
    all.map((rest) => `cli/main.js ${command} ${rest}`),
  );
  for (const line of [...lines, ...SCRIPTS]) {
    const [program, ...words] = line.split(' ');
    const { status, stderr } = spawnSync('sh', underSizeLimit([resolve('dist/experiments', program), ...words]), {
      cwd,
      input: words[0] === 'mcp' ? ONE_CALL : '',
    });
    expect([status, String(stderr)], line).toEqual([1, expect.stringMatching(/cannot be written \(EFBIG/)]);
    expect(filesIn(cwd), line).toEqual(before);
  }
}, 300_000);

test('a result that the shell sends to a file is not cut short in silence', () => {
  const file = openSync(join(temporaryFolder(), 'tasks.json'), 'w');
  const { status, stderr } = spawnSync('sh', underSizeLimit([CLI, 'tasks', '--json']), {
    stdio: ['ignore', file, 'pipe'],
  });
  closeSync(file);
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/standard output: cannot be written \(EFBIG/)]);
});

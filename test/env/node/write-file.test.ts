import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { writeFile, writeFiles } from '../../../env/node/write-file.ts';
import { filesIn, temporaryFolder, underSizeLimit } from '../../experiments/support.ts';

test('a file keeps its mode, and a link stays a link even to a file that is not there yet', () => {
  const folder = temporaryFolder();
  const [secret, link, dangling] = ['secret', 'link', 'dangling'].map((name) => join(folder, name));
  writeFileSync(secret, 'old', { mode: 0o600 });
  symlinkSync('secret', link);
  symlinkSync('later/new', dangling);
  for (const path of [link, dangling]) writeFile(path, 'new');
  expect([link, dangling].map((path) => lstatSync(path).isSymbolicLink())).toEqual([true, true]);
  expect([secret, join(folder, 'later/new')].map((path) => readFileSync(path, 'utf8'))).toEqual(['new', 'new']);
  expect(statSync(secret).mode & 0o777).toBe(0o600);
});

test('a pipe is written to, and not replaced', async () => {
  const pipe = join(temporaryFolder(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  const reader = spawn('cat', [pipe], { timeout: 20_000 });
  writeFile(pipe, 'through');
  expect([statSync(pipe).isFIFO(), await text(reader.stdout)]).toEqual([true, 'through']);
});

test('if one file of several fails, none changes', () => {
  const folder = temporaryFolder();
  for (const name of ['whole', 'log']) writeFileSync(join(folder, name), 'old');
  const before = filesIn(folder);
  const files = ['whole', 'log', 'new', 'new log', 'whole/inside'].map((name) => ({
    path: join(folder, name),
    contents: 'new',
    append: name.endsWith('log'),
  }));
  expect(() => writeFiles(files)).toThrow(/whole.inside: cannot be written \(ENOTDIR/);
  expect(filesIn(folder)).toEqual(before);
});

test('a log does not keep the half of a line that found room', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'log'), 'first\n');
  const program = `import { writeFiles } from ${JSON.stringify(resolve('dist/env/node/write-file.js'))};
    writeFiles([{ path: 'log', contents: 'x'.repeat(5000), append: true }]);`;
  const { stderr } = spawnSync('sh', underSizeLimit(['--input-type=module', '-e', program]), { cwd: folder });
  expect(String(stderr)).toMatch(/log: cannot be written \(EFBIG/);
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe('first\n');
});

test('no other module writes a file by itself', () => {
  const writes =
    /\b(writeFileSync|appendFile\w*|createWriteStream|copyFile\w*|cpSync|writeSync|openSync)\b|fs\/promises/;
  const writers = ['sim', 'env', 'bridge', 'agents', 'experiments']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.ts') && writes.test(readFileSync(path, 'utf8')));
  // The spill file has no name, and ends with its process.
  expect(writers).toEqual(['env/node/spill-file.ts', 'env/node/write-file.ts']);
});

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { spillToFile } from '../../../env/node/spill-file.ts';
import { hash3 } from '../../../sim/random.ts';

const noise = (length: number): Uint8Array => Uint8Array.from({ length }, (_, i) => hash3(1, length, i, 0));

function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'spill-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a script that has `spillToFile` in a process of its own, with `folder` for temporary files. */
function run(folder: string, script: string) {
  const module = JSON.stringify(new URL('../../../env/node/spill-file.ts', import.meta.url));
  const code = `import { spillToFile } from ${module}; process.env.TMPDIR = ${JSON.stringify(folder)}; ${script}`;
  return spawnSync(process.execPath, ['--import', 'tsx', '--expose-gc', '--input-type=module', '-e', code], {
    encoding: 'utf8',
  });
}

it('reads back what was spilled, also into room that others gave up', () => {
  const lengths = [1, 4095, 4096, 4097, 20_000];
  const kept = lengths.map((length) => spillToFile(noise(length)));
  for (const length of [9000, 5, 30_000]) spillToFile(noise(length)).free();
  kept.push(...lengths.map((length) => spillToFile(noise(length + 7))));
  const expected = [...lengths, ...lengths.map((length) => length + 7)].map(noise);
  expect(kept.map((spilled, i) => Buffer.compare(spilled.read(), expected[i]))).toEqual(expected.map(() => 0));
});

it('leaves no file behind when its process is killed', () => {
  const folder = emptyFolder();
  const { signal } = run(folder, `spillToFile(new Uint8Array(9000)); process.kill(process.pid, 'SIGKILL');`);
  expect(signal).toBe('SIGKILL');
  expect(readdirSync(folder)).toEqual([]);
});

it.runIf(process.platform === 'linux')('is private, and reuses room that was freed or forgotten', () => {
  const folder = emptyFolder();
  const { stdout } = run(
    folder,
    `const fs = await import('node:fs');
    const fill = () => Array.from({ length: 100 }, () => spillToFile(new Uint8Array(8192)));
    for (let i = 0; i < 5; i++) for (const spilled of fill()) spilled.free();
    for (let i = 0; i < 5; i++) { fill(); gc(); await new Promise((done) => setTimeout(done, 20)); }
    const path = fs.readdirSync('/proc/self/fd').map((fd) => '/proc/self/fd/' + fd)
      .find((link) => fs.existsSync(link) && fs.readlinkSync(link).startsWith(process.env.TMPDIR));
    console.log(JSON.stringify(fs.statSync(path)));`,
  );
  const { size, mode } = JSON.parse(stdout);
  expect(size).toBeLessThanOrEqual(2 * 100 * 8192);
  expect(mode & 0o777).toBe(0o600);
});

it('names the remedy when it cannot write', () => {
  const { stderr } = run(join(emptyFolder(), 'missing'), 'spillToFile(new Uint8Array(1));');
  expect(stderr).toMatch(/InputError: cannot move chunks to .*missing.*TMPDIR.*memoryBudget/);
});

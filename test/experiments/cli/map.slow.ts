import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';
import { CLI } from '../../user-project.ts';

const folder = mkdtempSync(join(tmpdir(), 'map-commands-'));
afterAll(() => rmSync(folder, { recursive: true }));

function microplanet(...words: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words, '--json'], { encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('an exported map can be inspected, drawn and played', () => {
  const { map } = microplanet('map', 'export', '--out', join(folder, 'new'), '--seed', '5', '--width', '20');
  const preview = join(folder, 'preview.png');
  expect(microplanet('map', 'inspect', map, '--preview', preview)).toMatchObject({
    width: 20,
    height: 32,
    warnings: [],
  });
  expect(decode(readFileSync(preview))).toMatchObject({ width: 400, height: 640 });
  expect(microplanet('eval', 'Map-v1', '--map', map, '--agent', 'scripted', '--episodes', '2').successRate).toBe(1);
});

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type RequestOptions, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { writeOutputFolder } from '../../../experiments/outputs.ts';
import { serveSite } from '../../../experiments/viewer/server.ts';
import { OPTIONAL_FILES } from '../../../experiments/viewer/site.ts';

const site = new Map(['index.html', 'worker.js', 'start.json'].map((name) => [name, Buffer.from(`the ${name}`)]));
const server = await serveSite(site);
const folder = mkdtempSync(join(tmpdir(), 'viewer-'));
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

/** Unlike `fetch`, it sends the path as it is written. */
const statusOf = (options: RequestOptions) =>
  new Promise((resolve) => request(server.url, options, (response) => resolve(response.resume().statusCode)).end());

test('the server binds loopback, and gives its files with their types', async () => {
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  expect(await (await fetch(`${server.url}?task=Thaw-v1`)).text()).toBe('the index.html');
  expect((await fetch(`${server.url}worker.js`)).headers.get('content-type')).toBe('text/javascript');
});

test.each([
  [{ path: '/package.json' }, 404],
  [{ path: '/../package.json' }, 404],
  [{ path: '/%2e%2e/%' }, 404],
  [{ method: 'POST' }, 405],
  [{ headers: { host: 'localhost.example' } }, 403],
  [{ headers: { host: 'localhost:9000' } }, 200],
])('%j gets %i', async (options, status) => {
  expect(await statusOf(options)).toBe(status);
});

test('a port that is taken or impossible is named', async () => {
  await expect(serveSite(site, Number(new URL(server.url).port))).rejects.toThrow(/--port: cannot listen.*EADDRINUSE/);
  await expect(serveSite(site, 70_000)).rejects.toThrow(/--port: expected a whole number/);
});

test("a site replaces an earlier one, and nobody else's page", () => {
  writeOutputFolder(join(folder, 'viewer'), site);
  writeOutputFolder(join(folder, 'viewer'), new Map(site).set('start.json', Buffer.from('new')));
  expect(readFileSync(join(folder, 'viewer/start.json'), 'utf8')).toBe('new');
  writeFileSync(join(folder, 'index.html'), 'mine');
  expect(() => writeOutputFolder(folder, site)).toThrow(/index.html: .*--force/);
  expect(readFileSync(join(folder, 'index.html'), 'utf8')).toBe('mine');
});

test("a site takes away an earlier one's network, and no file that it did not write", () => {
  const [out, policy] = [join(folder, 'trained'), join(folder, 'trained/policy.safetensors')];
  const trained = new Map(site).set('policy.safetensors', Buffer.from('weights'));
  writeOutputFolder(out, trained, false, OPTIONAL_FILES);
  writeFileSync(join(out, 'mine.js'), 'mine');
  writeOutputFolder(out, site, false, OPTIONAL_FILES);
  expect([existsSync(policy), existsSync(join(out, 'mine.js'))]).toEqual([false, true]);
  writeOutputFolder(out, trained, false, OPTIONAL_FILES);
  writeFileSync(policy, 'better weights');
  expect(() => writeOutputFolder(out, site, false, OPTIONAL_FILES)).toThrow(/policy.safetensors: .*--force/);
  expect(readFileSync(policy, 'utf8')).toBe('better weights');
});

import { chmodSync, existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { checkAddress, prepareEndpoint } from '../../bridge/endpoint.ts';

// Only the validation is called here, so no socket is ever made for these addresses.
describe('checkAddress', () => {
  const folder = mkdtempSync(join(tmpdir(), 'endpoint-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each([
    ['tcp://127.0.0.1:5555', 'tcp://127.0.0.1:5555'],
    ['tcp://127.0.0.2:*', 'tcp://127.0.0.2:*'],
    ['tcp://[::1]:5555', 'tcp://[::1]:5555'],
    ['tcp://localhost:5555', 'tcp://127.0.0.1:5555'],
  ])('takes %s', (address, bound) => expect(checkAddress(address)).toBe(bound));

  test.each([
    '*',
    '0.0.0.0',
    '[::]',
    '192.0.2.1',
    'eth0',
    'host.invalid',
    '127.0.0.1.invalid',
    '127.0.0.1:1;192.0.2.1',
  ])('refuses the host %s, and points to Ray and SSH', (host) =>
    expect(() => checkAddress(`tcp://${host}:5555`)).toThrow(/only ipc or loopback.*Ray.*SSH tunnel/),
  );

  test.each([
    ['udp://127.0.0.1:5555', /write it as/],
    ['127.0.0.1:5555', /write it as/],
    ['tcp://127.0.0.1:70000', /at most 65535/],
    ['ipc://@abstract', /whole path/],
    [`ipc:///${'long/'.repeat(30)}socket`, /shorter/],
    ['ipc:///no/such/folder/socket', /only you can open/],
  ])('refuses %s', (address, cause) => expect(() => checkAddress(address)).toThrow(cause));

  test('a socket file must be new, and in a private folder', () => {
    const address = `ipc://${folder}/socket`;
    expect(checkAddress(address)).toBe(address);
    chmodSync(folder, 0o755);
    expect(() => checkAddress(address)).toThrow(/mkdir -m 700/);
    chmodSync(folder, 0o700);
    writeFileSync(`${folder}/socket`, 'notes');
    expect(() => checkAddress(address)).toThrow(/that file exists/);
  });
});

describe('the default endpoint', () => {
  test('lies in a new private folder, which goes with it', () => {
    const { address, remove } = prepareEndpoint();
    const folder = dirname(address.slice('ipc://'.length));
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    remove();
    expect(existsSync(folder)).toBe(false);
  });

  test('is a loopback port where the temporary folder is too deep for a socket file', () => {
    vi.stubEnv('TMPDIR', `/${'deep/'.repeat(20)}`);
    expect(prepareEndpoint().address).toBe('tcp://127.0.0.1:*');
    vi.unstubAllEnvs();
  });
});

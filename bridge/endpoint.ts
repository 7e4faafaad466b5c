/** Where a server may listen: a socket file that only its user can reach, or a loopback port. */
import { existsSync, rmSync, statSync } from 'node:fs';
import { isIPv4 } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { makeTemporaryFolder } from '../env/node/temporary-folder.ts';
import { InputError } from '../sim/input/errors.ts';

/** The shortest limit among the systems that have socket files. */
const MAX_SOCKET_PATH_BYTES = 103;
const FOLDER_PREFIX = 'microplanet-';
const SOCKET_NAME = 'socket';
const ANY_LOOPBACK_PORT = 'tcp://127.0.0.1:*';

export interface Endpoint {
  address: string;
  /** Removes the files that were made for it. */
  remove(): void;
}

function refuse(address: string, cause: string): never {
  throw new InputError(`cannot listen on ${address}: ${cause}`);
}

const fitsSocket = (path: string): boolean => Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES;

function checkSocketPath(address: string, path: string): void {
  if (!isAbsolute(path)) refuse(address, 'give the whole path of a file, as in ipc:///home/me/private/socket');
  if (!fitsSocket(path)) refuse(address, `the path is over ${MAX_SOCKET_PATH_BYTES} bytes; choose a shorter one`);
  // ZeroMQ would delete whatever is there.
  if (existsSync(path)) refuse(address, 'that file exists; if no server is using it, remove it');
  const folder = statSync(dirname(path), { throwIfNoEntry: false });
  if (!folder?.isDirectory() || folder.uid !== process.getuid?.() || (folder.mode & 0o077) !== 0) {
    refuse(address, `${dirname(path)} must be a folder that only you can open; make one with mkdir -m 700`);
  }
}

/** Returns the address in the form that ZeroMQ binds, or throws if others could reach it. Opens nothing. */
export function checkAddress(address: string): string {
  if (address.startsWith('ipc://')) {
    checkSocketPath(address, address.slice('ipc://'.length));
    return address;
  }
  const [, name, port] =
    /^tcp:\/\/(.*):(\*|\d+)$/.exec(address) ?? refuse(address, 'write it as ipc:///PATH or tcp://127.0.0.1:PORT');
  const host = name === 'localhost' ? '127.0.0.1' : name;
  if (host !== '[::1]' && !(isIPv4(host) && host.startsWith('127.'))) {
    refuse(
      address,
      'the server binds only ipc or loopback. For other machines, give each Ray env runner its own server, ' +
        'or forward a loopback port through an SSH tunnel (ssh -L)',
    );
  }
  if (Number(port) > 65_535) refuse(address, 'a port is at most 65535, or * for any free one');
  return `tcp://${host}:${port}`;
}

/** The address asked for, or else a socket file in a new private folder, where the system can hold one. */
export function prepareEndpoint(wanted?: string): Endpoint {
  const template = join(tmpdir(), `${FOLDER_PREFIX}XXXXXX`, SOCKET_NAME);
  if (wanted === undefined && process.platform !== 'win32' && fitsSocket(template)) {
    const folder = makeTemporaryFolder(FOLDER_PREFIX);
    return {
      address: `ipc://${join(folder, SOCKET_NAME)}`,
      remove: () => rmSync(folder, { recursive: true, force: true }),
    };
  }
  const address = checkAddress(wanted ?? ANY_LOOPBACK_PORT);
  return {
    address,
    remove: () => {
      if (address.startsWith('ipc://')) rmSync(address.slice('ipc://'.length), { force: true });
    },
  };
}

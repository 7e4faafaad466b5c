/**
 * The snapshot format: "MPSN", the format version and the header's length as little-endian 32-bit numbers, the
 * header as JSON, the planet's own encoding, and the SHA-256 of all that.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { z } from 'zod';
import { InputError, parseInput } from '../sim/errors.ts';
import { parseJson } from '../sim/json.ts';
import type { Config } from './options.ts';

const MAGIC = 0x4e53504d;
const FORMAT_VERSION = 1;
const PREFIX_BYTES = 12;
const CHECKSUM_BYTES = 32;

const headerSchema = z.strictObject({
  task: z.string(),
  options: z.record(z.string(), z.unknown()),
  episode: z.unknown(),
});
type Header = z.output<typeof headerSchema>;

export function encodeSnapshot(header: Header, planet: Uint8Array): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(header));
  const end = PREFIX_BYTES + text.length + planet.length;
  const bytes = new Uint8Array(end + CHECKSUM_BYTES);
  const numbers = new DataView(bytes.buffer);
  for (const [i, value] of [MAGIC, FORMAT_VERSION, text.length].entries()) numbers.setUint32(4 * i, value, true);
  bytes.set(text, PREFIX_BYTES);
  bytes.set(planet, PREFIX_BYTES + text.length);
  bytes.set(sha256(bytes.subarray(0, end)), end);
  return bytes;
}

export function decodeSnapshot(bytes: Uint8Array): Header & { planet: Uint8Array } {
  const numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PREFIX_BYTES || numbers.getUint32(0, true) !== MAGIC) {
    throw new InputError('snapshot: these bytes are not a snapshot; pass what snapshot() returned');
  }
  const version = numbers.getUint32(4, true);
  if (version !== FORMAT_VERSION) {
    throw new InputError(
      `snapshot: it has format version ${version} and this release reads ${FORMAT_VERSION}; use the release that wrote it`,
    );
  }
  const headerEnd = PREFIX_BYTES + numbers.getUint32(8, true);
  const end = bytes.length - CHECKSUM_BYTES;
  if (headerEnd > end || sha256(bytes.subarray(0, end)).some((byte, i) => byte !== bytes[end + i])) {
    throw new InputError('snapshot: its checksum does not match, so it was cut short or corrupted; use another copy');
  }
  const header = parseJson(bytes.subarray(PREFIX_BYTES, headerEnd), 'snapshot');
  return { ...parseInput(headerSchema, header, 'snapshot'), planet: bytes.subarray(headerEnd, end) };
}

/** What to pass to `make` for an env that a snapshot fits. */
export function readSnapshotConfig(bytes: Uint8Array): { task: string; options: Record<string, unknown> } {
  const { task, options } = decodeSnapshot(bytes);
  return { task, options };
}

/** Options that change what is seen or how it is stored, and never what happens. */
const COSMETIC_OPTIONS = ['observation', 'window', 'hide', 'pixels', 'reuseBuffers'];
const COSMETIC_PLANET_OPTIONS = ['cacheChunks', 'memoryBudget', 'spill'];

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const sortKeys = (_: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const without = (record: object, names: string[]) =>
  Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));

/** What two envs must share for one to take the other's state: the task, and each option as text. */
export type Identity = { readonly task: string; readonly options: ReadonlyMap<string, string | undefined> };

export function identify(task: string, config: Config | Record<string, unknown>): Identity {
  const options = without(config, COSMETIC_OPTIONS);
  if (isRecord(options.planet)) options.planet = without(options.planet, COSMETIC_PLANET_OPTIONS);
  return {
    task,
    options: new Map(Object.entries(options).map(([name, value]) => [name, JSON.stringify(value, sortKeys)])),
  };
}

export function checkIdentity(theirs: Identity, ours: Identity): void {
  if (theirs === ours) return;
  if (theirs.task !== ours.task) {
    throw new InputError(`cannot restore: the state is from ${theirs.task}, and this env runs ${ours.task}`);
  }
  for (const name of [...ours.options.keys(), ...theirs.options.keys()]) {
    if (theirs.options.get(name) !== ours.options.get(name)) {
      throw new InputError(
        `cannot restore: the state is from an env with another value of the option "${name}"; make one with the same options`,
      );
    }
  }
}

/**
 * The snapshot format: "MPSN", the format version and the header's length as little-endian 32-bit numbers, the
 * header as JSON, the planet's own encoding, and the SHA-256 of all that.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { z } from 'zod';
import { InputError, parseInput } from '../../sim/input/errors.ts';
import { parseJson } from '../../sim/input/json.ts';
import { withStoredLaws } from '../options.ts';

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
  // A header past the limits on JSON could be written but never read, so it is refused now.
  parseJson(text, "snapshot: the task's options and state");
  const end = PREFIX_BYTES + text.length + planet.length;
  const bytes = new Uint8Array(end + CHECKSUM_BYTES);
  const numbers = new DataView(bytes.buffer);
  for (const [i, value] of [MAGIC, FORMAT_VERSION, text.length].entries()) numbers.setUint32(4 * i, value, true);
  bytes.set(text, PREFIX_BYTES);
  bytes.set(planet, PREFIX_BYTES + text.length);
  bytes.set(sha256(bytes.subarray(0, end)), end);
  return bytes;
}

/** The header as it stands, unchecked. It is empty for bytes that cannot hold one. */
export function headerText(bytes: Uint8Array): string {
  if (bytes.length < PREFIX_BYTES) return '';
  const end = PREFIX_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true);
  return end > bytes.length ? '' : new TextDecoder().decode(bytes.subarray(PREFIX_BYTES, end));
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
  return { task, options: withStoredLaws(options) };
}

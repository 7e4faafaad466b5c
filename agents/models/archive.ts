/** Named arrays and a JSON note in one checksummed file. The container is safetensors, so Python can read it too. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { InputError, parseInput } from '../../sim/input/errors.ts';
import { parseJson } from '../../sim/input/json.ts';

/** Version 2 added encoders and memory to the notes, and stores DQN's observations unscaled. */
const VERSIONS = ['1', '2'];
const TYPES = { U8: Uint8Array, U32: Uint32Array, F32: Float32Array, F64: Float64Array };
/** The header's length comes first, in this many bytes, and the header is padded to a multiple of it. */
const WORD = 8;

export type StoredArray = Uint8Array | Uint32Array | Float32Array | Float64Array;
export type Arrays = Record<string, StoredArray>;
export type Kind = 'policy' | 'checkpoint';

const entrySchema = z.object({
  dtype: z.enum(['U8', 'U32', 'F32', 'F64']),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});
type Entries = Record<string, z.output<typeof entrySchema>>;

const headerSchema = z
  .object({ __metadata__: z.object({ format: z.string(), version: z.string(), note: z.string(), sha256: z.string() }) })
  .catchall(entrySchema);

const bytesOf = (array: StoredArray): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

const hashParts = (parts: Uint8Array[]): string =>
  bytesToHex(parts.reduce((hash, part) => hash.update(part), sha256.create()).digest());

function digestOf(note: string, entries: Entries, data: Uint8Array[]): string {
  return hashParts([utf8ToBytes(JSON.stringify([note, entries])), ...data]);
}

export function encodeArchive(kind: Kind, note: object, arrays: Arrays, shapes: Record<string, number[]> = {}) {
  const entries: Entries = {};
  let start = 0;
  for (const [name, array] of Object.entries(arrays)) {
    const dtype = entrySchema.shape.dtype.options.find((type) => array instanceof TYPES[type]) ?? 'U8';
    entries[name] = { dtype, shape: shapes[name] ?? [array.length], data_offsets: [start, start + array.byteLength] };
    start += array.byteLength;
  }
  const text = JSON.stringify(note);
  const metadata = {
    format: `microplanet-${kind}`,
    version: VERSIONS.at(-1),
    note: text,
    sha256: digestOf(text, entries, Object.values(arrays).map(bytesOf)),
  };
  const header = utf8ToBytes(JSON.stringify({ __metadata__: metadata, ...entries }));
  const headerLength = Math.ceil(header.length / WORD) * WORD;
  const file = new Uint8Array(WORD + headerLength + start);
  new DataView(file.buffer).setBigUint64(0, BigInt(headerLength), true);
  file.fill(' '.charCodeAt(0), WORD, WORD + headerLength).set(header, WORD);
  for (const [name, array] of Object.entries(arrays)) {
    file.set(bytesOf(array), WORD + headerLength + entries[name].data_offsets[0]);
  }
  return file;
}

/** `name` is what errors call the file. */
export function decodeArchive<Note>(
  kind: Kind,
  schema: z.ZodType<Note>,
  file: Uint8Array,
  name: string,
): { note: Note; arrays: Arrays } {
  const damaged = (cause: string) =>
    new InputError(`${name}: this ${kind} is damaged (${cause}); restore it from a copy, or train again`);
  let header: z.output<typeof headerSchema>;
  let data: Uint8Array;
  try {
    const end = WORD + Number(new DataView(file.buffer, file.byteOffset, file.length).getBigUint64(0, true));
    header = headerSchema.parse(JSON.parse(new TextDecoder().decode(file.subarray(WORD, end))));
    data = file.subarray(end);
  } catch {
    throw damaged('its header cannot be read');
  }
  const { __metadata__: metadata, ...entries } = header;
  if (metadata.format !== `microplanet-${kind}`) {
    throw new InputError(`${name}: expected a ${kind}, not a ${metadata.format}; choose a run's ${kind}.safetensors`);
  }
  if (!VERSIONS.includes(metadata.version)) {
    throw new InputError(
      `${name}: it has format version ${metadata.version}, and this release reads ${VERSIONS.join(' and ')}; use the release that wrote it`,
    );
  }
  if (digestOf(metadata.note, entries, [data]) !== metadata.sha256) throw damaged('its checksum does not match');
  let taken = 0;
  const arrays = Object.entries(entries).map(([key, { dtype, data_offsets }]) => {
    const bytes = data.subarray(...data_offsets);
    // Arrays that overlap would let a small file fill the memory.
    taken += bytes.length;
    if (taken > data.length || bytes.length % TYPES[dtype].BYTES_PER_ELEMENT !== 0) {
      throw damaged('its arrays do not fit its data');
    }
    return [key, new TYPES[dtype](new Uint8Array(bytes).buffer)];
  });
  return { note: parseInput(schema, parseJson(metadata.note, name), name), arrays: Object.fromEntries(arrays) };
}

/** Fills each array of `into` from the stored one of its name. */
export function copyArrays(stored: Arrays, into: Arrays, name: string): void {
  for (const [key, array] of Object.entries(into)) {
    if (stored[key]?.length !== array.length) {
      const found = stored[key]?.length ?? 0;
      throw new InputError(`${name}: ${key} has ${found} values where ${array.length} are needed; train again`);
    }
    array.set(stored[key]);
  }
}

export const hashArrays = (arrays: Arrays): string => hashParts(Object.values(arrays).map(bytesOf));

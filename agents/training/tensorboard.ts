/**
 * Encodes TensorBoard's event files: protocol buffers (tensorflow/core/util/event.proto), each framed as a TFRecord.
 * The writer in tfjs-node cannot count to 2^31 steps, needs the native backend, and leaves cut files on a full disk.
 */

/** TensorBoard reads the files with "tfevents" in their names, in alphabetical order. */
export const EVENTS_PREFIX = 'events.out.tfevents.';

export const newEventsName = (): string => `${EVENTS_PREFIX}${(Date.now() / 1000).toFixed(3)}.microplanet`;

const WIRE_TYPES = { varint: 0, double: 1, bytes: 2, float: 5 };
const EVENT = { wallTime: 1, step: 2, fileVersion: 3, summary: 5, sessionLog: 7 };
const SUMMARY = { value: 1 };
const VALUE = { tag: 1, simpleValue: 2 };
const SESSION_LOG = { status: 1 };
const STATUS_START = 1;

/** It divides, since a shift would cut the value to 32 bits. */
const varint = (value: number): number[] =>
  value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];

const field = (number: number, type: keyof typeof WIRE_TYPES, bytes: Iterable<number>): number[] => [
  8 * number + WIRE_TYPES[type],
  ...bytes,
];

/** A field that holds a string or another message. */
const nested = (number: number, bytes: number[] | Buffer): number[] =>
  field(number, 'bytes', [...varint(bytes.length), ...bytes]);

/** The formats are little-endian, as is every machine that runs the kernels. */
const bytesOf = ({ buffer }: ArrayBufferView): Uint8Array => new Uint8Array(buffer);

const CASTAGNOLI_POLYNOMIAL = 0x82f63b78;
const CHECKSUM_MASK = 0xa282ead8;

/** TFRecord's checksum: CRC-32C, rotated and offset. */
function checksumOf(bytes: Iterable<number>): Uint8Array {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CASTAGNOLI_POLYNOMIAL : 0);
  }
  return bytesOf(Uint32Array.of(((~crc >>> 15) | (~crc << 17)) + CHECKSUM_MASK));
}

function record(step: number, contents: number[]): Uint8Array {
  const event = [
    ...field(EVENT.wallTime, 'double', bytesOf(Float64Array.of(Date.now() / 1000))),
    ...field(EVENT.step, 'varint', varint(step)),
    ...contents,
  ];
  const length = bytesOf(BigUint64Array.of(BigInt(event.length)));
  return Uint8Array.of(...length, ...checksumOf(length), ...event, ...checksumOf(event));
}

/** The start of a file. It tells TensorBoard to forget what earlier files hold past `steps`, which is logged anew. */
export const encodeStart = (steps: number): Uint8Array =>
  Buffer.concat([
    record(0, nested(EVENT.fileVersion, Buffer.from('brain.Event:2'))),
    record(steps + 1, nested(EVENT.sessionLog, field(SESSION_LOG.status, 'varint', varint(STATUS_START)))),
  ]);

/** One event, with those of `figures` that are numbers. */
export function encodeScalars(steps: number, figures: object): Uint8Array {
  const values = Object.entries(figures)
    .filter(([, value]) => typeof value === 'number')
    .flatMap(([tag, value]) =>
      nested(SUMMARY.value, [
        ...nested(VALUE.tag, Buffer.from(tag)),
        ...field(VALUE.simpleValue, 'float', bytesOf(Float32Array.of(value))),
      ]),
    );
  return record(steps, nested(EVENT.summary, values));
}

import { Refusal } from './protocol.ts';

const MIB = 1024 * 1024;
const mebibytes = (bytes: number): string => `${Math.ceil(bytes / MIB)} MiB`;
/** New envs share the free memory with this many that may follow, so that the first do not take it all. */
const ENVS_TO_COME = 256;

/** What all the clients of a server may hold between them. */
export class Budget {
  private envs = 0;
  private bytes = 0;

  constructor(
    private readonly maxEnvs: number,
    private readonly maxBytes: number,
  ) {}

  /** The bytes that so many new envs may take, if they can do with no more. */
  roomFor(envs: number): number {
    return ((this.maxBytes - this.bytes) * envs) / (envs + ENVS_TO_COME);
  }

  /** Books nothing yet. The function returned changes the booking to so many bytes, or refuses and leaves it. */
  account(): (bytes: number) => void {
    let booked = 0;
    return (bytes) => {
      if (bytes > booked) this.reserve(0, bytes - booked);
      else this.bytes -= booked - bytes;
      booked = bytes;
    };
  }

  /** Books a share, or refuses it. Returns the function that gives it back. */
  reserve(envs: number, bytes: number): () => void {
    if (this.envs + envs > this.maxEnvs) {
      throw new Refusal(
        'limit',
        `${envs} more envs would pass the server's limit of ${this.maxEnvs}, with ${this.envs} open; ` +
          'close some, or serve with a higher --max-envs',
      );
    }
    if (this.bytes + bytes > this.maxBytes) {
      throw new Refusal(
        'limit',
        `${mebibytes(bytes)} more would pass the server's memory limit of ${mebibytes(this.maxBytes)}, with ` +
          `${mebibytes(this.bytes)} in use; close envs, free saved states, or serve with a higher --max-memory`,
      );
    }
    this.envs += envs;
    this.bytes += bytes;
    return () => {
      this.envs -= envs;
      this.bytes -= bytes;
    };
  }
}

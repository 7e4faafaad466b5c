/** Snapshots that are too large for one message, and arrive in pieces for the `restore` that follows. */
import { constants } from 'node:buffer';
import { InputError } from '../sim/input/errors.ts';
import type { Budget } from './budget.ts';
import { Refusal, type RequestOf } from './protocol.ts';

export class Upload {
  readonly #snapshots: Uint8Array[] = [];
  readonly #releases: (() => void)[] = [];
  /** How many bytes of the last snapshot are still to come. */
  #missing = 0;

  constructor(
    private readonly budget: Budget,
    private readonly mostSnapshots: number,
  ) {}

  add({ index, offset, size }: RequestOf<'upload'>, piece: Uint8Array): void {
    const snapshots = this.#snapshots;
    const isNew = this.#missing === 0;
    const inTurn = isNew
      ? index === snapshots.length && offset === 0
      : index === snapshots.length - 1 && size === snapshots[index].length && offset === size - this.#missing;
    if (!inTurn || offset + piece.length > size) {
      throw new InputError('upload: this piece does not follow the one before; start again at index 0 and offset 0');
    }
    if (isNew) this.#begin(size);
    snapshots[index].set(piece, offset);
    this.#missing -= piece.length;
  }

  /** The whole snapshots, in order. */
  finish(): Uint8Array[] {
    if (this.#missing > 0) throw new InputError(`restore: the upload lacks its last ${this.#missing} bytes`);
    return this.#snapshots;
  }

  /** Gives its memory back to the budget. */
  release(): void {
    for (const release of this.#releases.splice(0)) release();
  }

  #begin(size: number): void {
    if (this.#snapshots.length === this.mostSnapshots) {
      throw new InputError(`upload: this env restores at most ${this.mostSnapshots} snapshots at once`);
    }
    if (size > constants.MAX_LENGTH) throw new Refusal('limit', `a snapshot has at most ${constants.MAX_LENGTH} bytes`);
    this.#releases.push(this.budget.reserve(0, size));
    this.#snapshots.push(new Uint8Array(size));
    this.#missing = size;
  }
}

/** A client's socket. Every request settles: with its reply, or because the server is gone or silent. */
import { Dealer } from 'zeromq';
import { InputError } from '../sim/input/errors.ts';
import type { ErrorReply } from './protocol.ts';

/** The server could not be reached, turned the client away, or failed. */
export class ServerError extends Error {
  override name = 'ServerError';
}

export interface Answer<Header> {
  header: Header;
  frames: Uint8Array[];
}

interface Waiting {
  resolve(answer: Answer<never>): void;
  reject(error: Error): void;
  timer: NodeJS.Timeout;
}

/** How often a wait is counted, at the least. */
const TICK_SECONDS = 0.1;

/**
 * Calls `expire` once this process has been awake for `seconds`. It counts ticks and reads no clock, so time for which
 * the job was suspended, or this thread was too busy to read a reply, counts as one tick.
 */
function countDown(seconds: number, expire: () => void): NodeJS.Timeout {
  // The first tick after a suspension comes before any reply is read, and so must not be the only one.
  let left = Math.max(2, Math.ceil(seconds / TICK_SECONDS));
  return setInterval(() => --left === 0 && expire(), (1000 * seconds) / left);
}

const bigintAsText = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
const headerOf = (id: number, fields: object): string => JSON.stringify({ id, ...fields }, bigintAsText);
const sizeOf = (header: string, frames: readonly Uint8Array[]): number =>
  frames.reduce((sum, frame) => sum + frame.length, Buffer.byteLength(header));

function toError({ code, message, fault }: ErrorReply): Error {
  return code === 'input' || code === 'limit' ? new InputError(message, { fault }) : new ServerError(message);
}

export class Connection {
  /** Known once the server has been greeted. */
  maxMessageBytes = Infinity;
  private readonly socket: Dealer;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;
  private end: Error | undefined;

  constructor(
    endpoint: string,
    private readonly timeoutSeconds: number,
  ) {
    // A new connection would be a new client, with none of this one's envs. ZeroMQ's own time-out on a handshake reads a
    // clock, so it is off.
    this.socket = new Dealer({
      linger: 0,
      sendTimeout: 0,
      reconnectInterval: -1,
      handshakeInterval: 0,
      ipv6: endpoint.includes('['),
    });
    this.socket.events.on('disconnect', () => this.close(new ServerError(`the server at ${endpoint} is gone`)));
    this.socket.events.on('close', () => this.close(new ServerError(`no server answers at ${endpoint}`)));
    try {
      this.socket.connect(endpoint);
    } catch (error) {
      this.close();
      throw new InputError(`cannot connect to ${endpoint}: ${(error as Error).message}; give what serve printed`);
    }
    void this.receiveAll();
  }

  /** Whether the next request, were it this one, would be within the server's limit. */
  fits(fields: object, frames: readonly Uint8Array[]): boolean {
    return sizeOf(headerOf(this.lastId + 1, fields), frames) <= this.maxMessageBytes;
  }

  async request<Header = object>(fields: object, frames: readonly Uint8Array[] = []): Promise<Answer<Header>> {
    if (this.end) throw this.end;
    const id = ++this.lastId;
    const header = headerOf(id, fields);
    const bytes = sizeOf(header, frames);
    if (bytes > this.maxMessageBytes) {
      throw new InputError(`a message of ${bytes} bytes is over the server's limit of ${this.maxMessageBytes}`);
    }
    return new Promise((resolve, reject) => {
      const giveUp = (cause: string): void => this.close(new ServerError(`the server ${cause}; connect again`));
      const timer = countDown(this.timeoutSeconds, () => giveUp(`gave no answer within ${this.timeoutSeconds} s`));
      this.waiting.set(id, { resolve, reject, timer });
      // ZeroMQ reads frames later, when the caller may have changed them.
      const copies = frames.map((frame) => Buffer.from(frame));
      this.socket.send([header, ...copies]).catch(() => giveUp('takes no requests'));
    });
  }

  close(reason: Error = new InputError('this client is closed; connect again')): void {
    this.end ??= reason;
    this.socket.close();
    for (const id of this.waiting.keys()) this.take(id)?.reject(this.end);
  }

  private take(id: number): Waiting | undefined {
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    clearInterval(waiting?.timer);
    return waiting;
  }

  private async receiveAll(): Promise<void> {
    for await (const [text, ...frames] of this.socket) {
      const header = JSON.parse(text.toString());
      const waiting = this.take(header.id);
      if (header.error) waiting?.reject(toError(header.error));
      else waiting?.resolve({ header: header as never, frames });
    }
  }
}

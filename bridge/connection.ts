/** A client's socket. Every request settles: with its reply, or because the server is gone or silent. */
import { Dealer } from 'zeromq';
import { InputError } from '../sim/errors.ts';
import type { ErrorCode } from './protocol.ts';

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

const bigintAsText = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);

function toError({ code, message }: { code: ErrorCode; message: string }): Error {
  return code === 'input' || code === 'limit' ? new InputError(message) : new ServerError(message);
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
    // A new connection would be a new client, with none of this one's envs.
    this.socket = new Dealer({ linger: 0, sendTimeout: 0, reconnectInterval: -1, ipv6: endpoint.includes('[') });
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

  async request<Header = object>(fields: object, frames: readonly Uint8Array[] = []): Promise<Answer<Header>> {
    if (this.end) throw this.end;
    const id = ++this.lastId;
    const header = JSON.stringify({ id, ...fields }, bigintAsText);
    const bytes = frames.reduce((sum, frame) => sum + frame.length, Buffer.byteLength(header));
    if (bytes > this.maxMessageBytes) {
      throw new InputError(`a message of ${bytes} bytes is over the server's limit of ${this.maxMessageBytes}`);
    }
    return new Promise((resolve, reject) => {
      const giveUp = (cause: string): void => this.close(new ServerError(`the server ${cause}; connect again`));
      const timer = setTimeout(giveUp, 1000 * this.timeoutSeconds, `gave no answer within ${this.timeoutSeconds} s`);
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
    clearTimeout(waiting?.timer);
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

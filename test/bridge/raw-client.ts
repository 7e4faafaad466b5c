import { Dealer } from 'zeromq';

// biome-ignore lint/suspicious/noExplicitAny: replies are read as a client in an untyped language would read them
export type RawReply = Record<string, any> & { frames: Buffer[] };

/** A client written from docs/protocol.md alone, which can also send what no proper client would. */
export class RawClient {
  readonly socket = new Dealer({ linger: 0, receiveTimeout: 30_000 });
  private lastId = 0;

  constructor(endpoint: string) {
    this.socket.connect(endpoint);
  }

  static async greeted(endpoint: string): Promise<RawClient> {
    const client = new RawClient(endpoint);
    await client.ask({ type: 'hello', version: 1 });
    return client;
  }

  async receive(): Promise<RawReply> {
    const [header, ...frames] = await this.socket.receive();
    return { ...JSON.parse(header.toString()), frames };
  }

  async exchange(message: (string | Uint8Array)[]): Promise<RawReply> {
    await this.socket.send(message);
    return this.receive();
  }

  ask(fields: object, ...frames: Uint8Array[]): Promise<RawReply> {
    return this.exchange([JSON.stringify({ id: ++this.lastId, ...fields }), ...frames]);
  }
}

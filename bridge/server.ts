/** The socket: it greets clients, hands their requests to their sessions, and answers every message. */

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Router } from 'zeromq';
import { z } from 'zod';
import { listTasks } from '../env/tasks/registry.ts';
import { loadExperts } from '../env/vector/advice.ts';
import { defaultMaxMemory } from '../env/vector/memory.ts';
import { InputError, parseInput } from '../sim/input/errors.ts';
import { parseJson } from '../sim/input/json.ts';
import { Budget } from './budget.ts';
import { type Endpoint, prepareEndpoint } from './endpoint.ts';
import type { HandedExperts } from './hosted.ts';
import {
  type ErrorReply,
  MAX_IN_FLIGHT,
  OLDEST_PROTOCOL_VERSION,
  PROTOCOL_VERSION,
  Refusal,
  type Reply,
  type Request,
  type RequestOf,
  requestSchema,
} from './protocol.ts';
import { Session } from './session.ts';
import { idOfShortStep, isShortStep, readShortStep } from './short-step.ts';

const MIB = 1024 * 1024;
/** An error may quote what it refused, which can be as long as a message. */
const MAX_ERROR_LENGTH = 2000;
const MAX_FAULT_LENGTH = 8000;
/** libzmq's ZMQ_DISCONNECT_MSG, for which zeromq.js has no name. */
const DISCONNECT_MESSAGE_OPTION = 111;
/** Random, so that no client sends it by mistake. */
const FAREWELL = Buffer.from(randomBytes(16).toString('hex'));

const optionsSchema = z.strictObject({
  /** `ipc:///PATH` in a private folder, or `tcp://127.0.0.1:PORT`. The default is a socket file in a new folder. */
  endpoint: z.string().optional(),
  /** What clients must present. On TCP one is drawn if none is given. */
  token: z.string().min(1).optional(),
  /** A process has 128 TiB of address space, and Node reserves up to 10 GiB of it for each env. */
  maxEnvs: z.int().min(1).default(12_000),
  /** The most bytes for all envs and saved states together. */
  maxMemory: z.number().positive().default(defaultMaxMemory),
  /** The most bytes in one request. */
  maxMessage: z
    .number()
    .min(1024)
    .max(1024 * MIB)
    .transform(Math.floor)
    .default(64 * MIB),
});
export type ServerOptions = z.input<typeof optionsSchema>;

/** A ROUTER socket that reports the end of a connection as a last message, `FAREWELL`, from that peer. */
class WatchfulRouter extends Router {
  constructor(options: ConstructorParameters<typeof Router>[0]) {
    super(options);
    this.setStringOption(DISCONNECT_MESSAGE_OPTION, FAREWELL);
  }
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function describeError(error: unknown): ErrorReply {
  const code = error instanceof Refusal ? error.code : error instanceof InputError ? 'input' : 'internal';
  if (code === 'internal') console.error(error);
  const message = (error instanceof Error ? error.message : String(error)).slice(0, MAX_ERROR_LENGTH);
  const fault = error instanceof InputError ? error.fault : undefined;
  return fault && JSON.stringify(fault).length <= MAX_FAULT_LENGTH ? { code, message, fault } : { code, message };
}

export class Server {
  readonly token: string | undefined;
  private readonly socket: WatchfulRouter;
  private readonly place: Endpoint;
  private readonly budget: Budget;
  private readonly maxMessage: number;
  private readonly sessions = new Map<string, Session>();
  private bound = '';

  /** @internal */
  constructor(
    options: ServerOptions,
    private readonly experts: HandedExperts,
  ) {
    const { endpoint, token, maxEnvs, maxMemory, maxMessage } = parseInput(optionsSchema, options, 'options');
    this.place = prepareEndpoint(endpoint);
    this.token = token ?? (this.place.address.startsWith('tcp://') ? randomBytes(16).toString('hex') : undefined);
    this.budget = new Budget(maxEnvs, maxMemory);
    this.maxMessage = maxMessage;
    this.socket = new WatchfulRouter({
      linger: 0,
      ipv6: this.place.address.includes('['),
      // Never wait: what a client leaves unread past the mark is dropped.
      sendTimeout: 0,
      sendHighWaterMark: 4 * MAX_IN_FLIGHT,
      // A whole batch then leaves in one write.
      sendBufferSize: 4 * MIB,
      receiveHighWaterMark: MAX_IN_FLIGHT,
      // ZeroMQ answers a longer frame by hanging up. The slack lets most mistakes get a reply instead.
      maxMessageSize: 2 * maxMessage,
    });
  }

  /** Where clients connect. */
  get endpoint(): string {
    return this.bound;
  }

  /** @internal */
  async listen(): Promise<void> {
    try {
      await this.socket.bind(this.place.address);
    } catch (error) {
      await this.close();
      throw new InputError(`cannot listen on ${this.place.address}: ${(error as Error).message}; choose another`);
    }
    this.bound = this.socket.lastEndpoint as string;
    void this.receiveAll();
  }

  /** Stops listening at once, and settles when every env is freed. */
  async close(): Promise<void> {
    this.socket.close();
    this.place.remove();
    await Promise.all([...this.sessions.keys()].map((peer) => this.forget(peer)));
  }

  private async receiveAll(): Promise<void> {
    let received = 0;
    for await (const [peer, header, ...frames] of this.socket) {
      if (header.length === FAREWELL.length && header.equals(FAREWELL)) void this.forget(peer.toString('latin1'));
      else void this.reply(peer, header, frames);
      // zeromq.js hands over 512 waiting messages in a row, and meanwhile no thread of a batch would be heard.
      if (++received % MAX_IN_FLIGHT === 0) await nextTurn();
    }
  }

  private async forget(peer: string): Promise<void> {
    const session = this.sessions.get(peer);
    this.sessions.delete(peer);
    await session?.close();
  }

  private async reply(peer: Buffer, text: Buffer, frames: Buffer[]): Promise<void> {
    let id: unknown = null;
    let reply: Reply;
    try {
      const isShort = isShortStep(text);
      const header = isShort ? undefined : parseJson(text.toString(), 'header');
      const given = isShort ? idOfShortStep(text) : (header as { id?: unknown } | null)?.id;
      if (Number.isSafeInteger(given)) id = given;
      this.checkSize(frames.reduce((sum, frame) => sum + frame.length, text.length));
      const request = isShort ? readShortStep(text) : parseInput(requestSchema, header, 'header');
      const answer = this.answer(peer.toString('latin1'), request, frames);
      // An await would put the reply behind the socket's next wait, which takes system calls to set up.
      reply = answer instanceof Promise ? await answer : answer;
    } catch (error) {
      reply = { header: { error: describeError(error) } };
    }
    if (this.socket.closed) return;
    await this.socket.send([peer, JSON.stringify({ id, ...reply.header }), ...(reply.frames ?? [])]);
  }

  private checkSize(bytes: number): void {
    if (bytes <= this.maxMessage) return;
    throw new Refusal(
      'limit',
      `a message of ${bytes} bytes is over the limit of ${this.maxMessage}; send less at once`,
    );
  }

  private answer(peer: string, request: Request, frames: Buffer[]): Reply | Promise<Reply> {
    if (request.type === 'hello') return this.greet(peer, request);
    const session = this.sessions.get(peer);
    if (!session) throw new Refusal('protocol', 'send hello first');
    return session.answer(request, frames);
  }

  private greet(peer: string, { version, token }: RequestOf<'hello'>): Reply {
    if (version < OLDEST_PROTOCOL_VERSION || version > PROTOCOL_VERSION) {
      throw new Refusal(
        'protocol',
        `the client speaks protocol version ${version} and the server version ${PROTOCOL_VERSION}; ` +
          'install the same release of microplanet on both sides',
      );
    }
    if (this.token !== undefined && !timingSafeEqual(digest(token ?? ''), digest(this.token))) {
      throw new Refusal('protocol', 'the token is missing or wrong; give the one that the server printed');
    }
    if (!this.sessions.has(peer)) this.sessions.set(peer, new Session(this.budget, this.experts));
    return { header: { version, pid: process.pid, maxMessageBytes: this.maxMessage, tasks: listTasks() } };
  }
}

/** @internal `url` is that of the module which has the experts. */
export async function serveWithExperts(options: ServerOptions, url: string | undefined): Promise<Server> {
  const server = new Server(options, { url, experts: await loadExperts(url) });
  await server.listen();
  return server;
}

/** Starts a server in this process. It offers every task that is registered here. */
export const serve = (options: ServerOptions = {}): Promise<Server> => serveWithExperts(options, undefined);

import { z } from 'zod';
import type { Observations } from '../env/core/results.ts';
import { readOptionFiles } from '../env/node/option-files.ts';
import type { EnvOptions } from '../env/options.ts';
import { warnIfOutdated } from '../env/tasks/registry.ts';
import type { TaskIds } from '../env/vector/mixture.ts';
import type { VectorOptions } from '../env/vector/options.ts';
import type { VectorObservations } from '../env/vector/presenter.ts';
import { InputError, parseInput } from '../sim/input/errors.ts';
import { Connection } from './connection.ts';
import { PROTOCOL_VERSION } from './protocol.ts';
import { type MadeEnv, RemoteEnv, RemoteVectorEnv } from './remote-env.ts';

const DAY_SECONDS = 86_400;

const optionsSchema = z.strictObject({
  /** The server's token. By default it is the variable MICROPLANET_TOKEN. */
  token: z.string().optional(),
  /** Seconds to wait for a reply, not counting a suspension. The client then closes, as its envs' state is unknown. */
  timeout: z.number().positive().max(DAY_SECONDS).default(60),
});
export type ClientOptions = z.input<typeof optionsSchema>;

interface Hello {
  pid: number;
  maxMessageBytes: number;
  tasks: string[];
}

/** One connection to a server, which keeps the process alive until it is closed. */
export class Client {
  readonly tasks: readonly string[];
  readonly serverPid: number;
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection, hello: Hello) {
    this.#connection = connection;
    this.tasks = hello.tasks;
    this.serverPid = hello.pid;
  }

  async make<Kind extends keyof Observations = 'blocks'>(
    task: string,
    options?: EnvOptions & { observation?: Kind },
  ): Promise<RemoteEnv<Observations[Kind]>> {
    warnIfOutdated(task);
    const { header } = await this.#connection.request<MadeEnv>({
      type: 'make',
      task,
      options: readOptionFiles(task, options),
    });
    const env = new RemoteEnv<Observations[Kind]>(this.#connection, header);
    if (header.rows === 1) return env;
    await env.close();
    throw new InputError(`${task} has ${header.rows} bodies that act at once; use makeParallel in this process`, {
      fault: { code: 'several-bodies', task },
    });
  }

  async makeVec<Kind extends keyof Observations = 'blocks'>(
    task: TaskIds,
    { numEnvs, threads, autoreset = 'next-step', ...options }: VectorOptions & { observation?: Kind },
  ): Promise<RemoteVectorEnv<VectorObservations[Kind]>> {
    const batch = { numEnvs, threads, autoreset };
    warnIfOutdated(task);
    const { header } = await this.#connection.request<MadeEnv>({
      type: 'make',
      task,
      options: readOptionFiles(task, options),
      batch,
    });
    return new RemoteVectorEnv(this.#connection, header, autoreset);
  }

  /** The server frees every env that this client made. */
  close(): void {
    this.#connection.close();
  }
}

/** Connects to the endpoint that `microplanet serve` printed. */
export async function connect(endpoint: string, options: ClientOptions = {}): Promise<Client> {
  const { token = process.env.MICROPLANET_TOKEN, timeout } = parseInput(optionsSchema, options, 'options');
  const connection = new Connection(endpoint, timeout);
  try {
    const { header } = await connection.request<Hello>({ type: 'hello', version: PROTOCOL_VERSION, token });
    connection.maxMessageBytes = header.maxMessageBytes;
    return new Client(connection, header);
  } catch (error) {
    connection.close();
    throw error;
  }
}

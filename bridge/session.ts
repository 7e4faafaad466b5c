/** What one client holds on the server. Env numbers mean nothing outside it. */
import { InputError } from '../sim/input/errors.ts';
import type { Budget } from './budget.ts';
import { expectFrames, type HandedExperts, type Hosted } from './hosted.ts';
import { HostedBatch } from './hosted-batch.ts';
import { HostedEnv } from './hosted-env.ts';
import { MAX_IN_FLIGHT, Refusal, type Reply, type Request, type RequestOf } from './protocol.ts';
import { PuzzleThread } from './puzzle-thread.ts';
import { Upload } from './upload.ts';

type SessionRequest = Exclude<Request, { type: 'hello' }>;

export class Session {
  private readonly envs = new Map<number, Hosted>();
  /** The uploads under way, by the env that they are for. */
  private readonly uploads = new Map<number, Upload>();
  private readonly puzzles: PuzzleThread;
  private lastEnv = 0;
  private isClosed = false;
  private inFlight = 0;
  private idle: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly budget: Budget,
    private readonly experts: HandedExperts,
  ) {
    this.puzzles = new PuzzleThread(budget);
  }

  /** Requests are carried out one after another, in the order of these calls. One that need not wait is done at once. */
  answer(request: SessionRequest, frames: Uint8Array[]): Reply | Promise<Reply> {
    if (this.inFlight === MAX_IN_FLIGHT) {
      throw new Refusal('limit', `${MAX_IN_FLIGHT} requests are unanswered; wait for a reply before sending more`);
    }
    const reply =
      this.inFlight === 0 ? this.carryOut(request, frames) : this.idle.then(() => this.carryOut(request, frames));
    if (reply instanceof Promise) {
      this.inFlight++;
      const land = (): void => void this.inFlight--;
      this.idle = reply.then(land, land);
    }
    return reply;
  }

  /** Does not wait for a step, which may be stuck. An env that is still being made is closed once it exists. */
  close(): Promise<unknown> {
    this.isClosed = true;
    return Promise.all([this.closeEnvs(), this.puzzles.close(), this.idle.then(() => this.closeEnvs())]);
  }

  private closeEnvs(): Promise<unknown> {
    const envs = [...this.envs.values()];
    this.envs.clear();
    for (const env of this.uploads.keys()) this.dropUpload(env);
    return Promise.all(envs.map((env) => env.close()));
  }

  private carryOut(request: SessionRequest, frames: Uint8Array[]): Reply | Promise<Reply> {
    if (request.type === 'make') {
      expectFrames(frames, 0, request.type);
      return this.make(request);
    }
    if (request.type === 'puzzle') {
      expectFrames(frames, 0, request.type);
      if (this.isClosed) throw new InputError('the client has gone');
      return this.puzzles.answer(request);
    }
    const env = this.envs.get(request.env);
    if (!env) throw new InputError(`this client has no env ${request.env}; it was closed, or never made`);
    if (request.type === 'upload') return this.upload(request, frames, env);
    if (request.type === 'restore' && request.uploaded) return this.restoreUpload(request, frames, env);
    if (request.type !== 'close') return env.answer(request, frames);
    expectFrames(frames, 0, request.type);
    this.envs.delete(request.env);
    this.dropUpload(request.env);
    return Promise.resolve(env.close()).then(() => ({}));
  }

  private upload(request: RequestOf<'upload'>, frames: Uint8Array[], env: Hosted): Reply {
    if (request.index === 0 && request.offset === 0) this.dropUpload(request.env);
    const upload = this.uploads.get(request.env) ?? new Upload(this.budget, env.made.rows);
    this.uploads.set(request.env, upload);
    try {
      expectFrames(frames, 1, request.type);
      upload.add(request, frames[0]);
      return {};
    } catch (error) {
      this.dropUpload(request.env);
      throw error;
    }
  }

  private async restoreUpload(request: RequestOf<'restore'>, frames: Uint8Array[], env: Hosted): Promise<Reply> {
    try {
      expectFrames(frames, 0, request.type);
      const upload = this.uploads.get(request.env);
      if (!upload) throw new InputError('restore: nothing has been uploaded for this env');
      return await env.answer(request, upload.finish());
    } finally {
      this.dropUpload(request.env);
    }
  }

  private dropUpload(env: number): void {
    this.uploads.get(env)?.release();
    this.uploads.delete(env);
  }

  private async make(request: RequestOf<'make'>): Promise<Reply> {
    const env = request.batch
      ? await HostedBatch.open(request, this.budget, this.experts.url)
      : new HostedEnv(request, this.budget, this.experts.experts);
    this.envs.set(++this.lastEnv, env);
    return { header: { env: this.lastEnv, ...env.made } };
  }
}

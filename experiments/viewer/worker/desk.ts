/**
 * The episode that is shown, and those that have been set aside. Every way of replacing one goes through here, so that
 * nothing that the user did is lost.
 */
import type { EnvOptions } from '../../../env/options.ts';
import type { Recording } from '../../../env/state/recording.ts';
import { InputError } from '../../../sim/input/errors.ts';
import type { Choice, NamedText, Opening, Point, Tool } from '../messages.ts';
import { Clock } from './clock.ts';
import { type Player, playerNamed } from './players.ts';
import { Session, type Source, type Timeline } from './session.ts';

export interface Play {
  readonly session: Session;
  readonly clock: Clock;
  /** The name of its world in the page's list. */
  readonly world: string;
  /** Empty while a recording plays. */
  agent: string;
  readonly recording?: Opening['recording'];
}

interface SetAside {
  readonly title: string;
  readonly task: string;
  readonly world: string;
  readonly options: EnvOptions;
  readonly timeline: Timeline;
}

function seedOf(text: string): bigint {
  if (/^\d+$/.test(text)) return BigInt(text);
  throw new InputError(`The seed must be a whole number, 0 or more${text === '' ? '' : `, and "${text}" is not`}.`);
}

export class Desk {
  play: Play | undefined;
  /** The newest first. */
  readonly #shelf: SetAside[] = [];
  #everSetAside = 0;

  constructor(
    private readonly onOpen: (play: Play) => void,
    private readonly tell: (notice: string) => void,
  ) {}

  get shelf(): string[] {
    return this.#shelf.map(({ title }) => title);
  }

  get isUnsaved(): boolean {
    return Boolean(this.play?.session.isUnsaved) || this.#shelf.some(({ timeline }) => timeline.isUnsaved);
  }

  async begin({ task, world, seed, agent, options }: Choice): Promise<void> {
    const source = { seed: seedOf(seed) };
    const player = await playerNamed(task, agent, this.tell);
    this.#open(sessionOf(task, options, source, player), { world, agent }).clock.run(player.pilot !== undefined);
  }

  /** `episode` counts from 0. */
  watch(name: string, { task, options, episodes }: Recording, episode: number): void {
    const session = new Session(task, options, { episode: episodes[episode], name });
    this.#open(session, { world: name, agent: '', recording: { name, episode, episodes: episodes.length } });
  }

  /** Gives the episode to another player at the present step. A certificate holds only from the first. */
  async handTo(agent: string): Promise<void> {
    const { play } = this;
    if (!play || agent === play.agent) return;
    const { session, clock, world } = play;
    if (agent === 'keyboard') {
      clock.arrive();
      session.takeOver();
      clock.run(false);
      play.agent = agent;
      return;
    }
    clock.arrive();
    const step = agent === 'certificate' ? 0 : session.step;
    if (step > 0) session.checkGoingOn();
    // It may read another observation, and so gets an env of its own, which plays the same steps first.
    const player = await playerNamed(session.env.task, agent, this.tell);
    const timeline = session.timeline(step);
    const isUnsaved = timeline.isUnsaved && step + timeline.edits.length > 0;
    const next = sessionOf(session.env.task, session.config, { ...timeline, isUnsaved }, player);
    this.#open(next, { world, agent }, step < session.steps && (step > 0 || session.isUnsaved)).clock.runFrom(step);
  }

  act(action: number): void {
    if (!this.play) return;
    const { session, clock } = this.play;
    clock.arrive();
    const wasWatching = !session.isByKeyboard;
    session.act(action);
    this.play.agent = 'keyboard';
    if (wasWatching) clock.run(false);
    clock.settle();
  }

  use(tool: Tool, cell: Point): void {
    if (!this.play) return;
    const { session, clock } = this.play;
    clock.arrive();
    session.use(tool, cell);
    this.play.agent ||= 'keyboard';
    // Nothing flows while time stands still.
    clock.run(tool !== 'body' || clock.isRunning);
  }

  /** `place` is in `shelf`. The episode comes back at its last step, for the keyboard. */
  bringBack(place: number): void {
    const kept = this.#shelf[place];
    if (!kept) return;
    const session = new Session(kept.task, kept.options, kept.timeline);
    this.#shelf.splice(place, 1);
    this.#open(session, { world: kept.world, agent: 'keyboard' }).clock.seek(session.steps);
  }

  save(): NamedText | undefined {
    if (!this.play) return undefined;
    const { session } = this.play;
    const { env, recording, isEdited } = session;
    const steps = recording.episodes[0].actions.length;
    if (isEdited)
      this.tell(`A recording holds only actions, so the file ends at step ${steps}, before the first change by hand.`);
    else session.isUnsaved = false;
    return { name: `${env.task}-${env.episodeSeed}.json`, text: JSON.stringify(recording) };
  }

  #open(session: Session, about: Omit<Play, 'session' | 'clock'>, keepsOld = this.play?.session.isUnsaved): Play {
    const old = this.play;
    const play = { ...about, session, clock: new Clock(session) };
    session.onBranch = (timeline) => this.#setAside(play, timeline);
    this.play = play;
    this.onOpen(play);
    if (old && keepsOld) this.#setAside(old, old.session.timeline());
    old?.session.env.close();
    return play;
  }

  #setAside({ session: { env, config }, world }: Play, timeline: Timeline): void {
    const number = ++this.#everSetAside;
    const steps = timeline.episode.actions.length;
    const title = `${number}: ${env.task}, ${world}, seed ${timeline.episode.seed}, to step ${steps}`;
    this.#shelf.unshift({ title, task: env.task, world, options: config, timeline });
    this.tell(`The episode as it was, to step ${steps}, is number ${number} under "Set aside".`);
  }
}

const sessionOf = (task: string, options: EnvOptions, source: Source, { pilot, senses }: Player): Session =>
  new Session(task, { ...options, ...senses }, source, pilot);

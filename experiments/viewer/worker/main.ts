/** The worker: it runs the simulation and meshes the land, and leaves the page only the drawing. */

import type { Recording } from '../../../env/state/recording.ts';
import { getTask } from '../../../env/tasks/registry.ts';
import { InputError } from '../../../sim/input/errors.ts';
import {
  type Caller,
  type Choice,
  deliver,
  type Handlers,
  MAX_SIGHT,
  type Message,
  type Opening,
  type Ray,
  type Reports,
  type Requests,
  type View,
} from '../messages.ts';
import { Clock } from './clock.ts';
import { ShownLand, shownBox } from './landscape.ts';
import { castRay, type Hit } from './pointer.ts';
import { catalogue, openingOf, readingOf, statusOf } from './reports.ts';
import { Session } from './session.ts';
import { readMap, readRecording, sessionOf } from './sources.ts';

const MESH_MILLISECONDS = 30;
/** Between looks at the clock while an episode runs. */
const WAIT_MILLISECONDS = 4;

interface Showing {
  readonly session: Session;
  readonly clock: Clock;
  readonly landscape: ShownLand;
  /** The page sends it once it knows where the body is. */
  view?: View;
  /** Of that view, and of the one for which the land was last surveyed. */
  serial: number;
  surveyed: number;
}

let showing: Showing | undefined;
let opened: { name: string; recording: Recording } | undefined;
let speed = 0;
let ray: Ray | null = null;
/** The page lacks the present state. */
let isStale = false;
/** A page that draws slowly is sent fewer frames, not a backlog. */
let isPageReady = true;
let timer: ReturnType<typeof setTimeout> | undefined;

const report: Caller<Reports> = (name, argument) => postMessage([name, argument]);

function sendLand(land: Reports['land']): void {
  const surfaces = land.tiles.flatMap(({ opaque, clear }) => [opaque, clear]);
  const transfer = surfaces.flatMap((surface) => Object.values(surface).map((array) => array.buffer));
  postMessage(['land', land], { transfer });
}

function show(session: Session, opening: Opening): void {
  showing?.session.env.close();
  showing = { session, clock: new Clock(session), landscape: new ShownLand(session.scene), serial: 0, surveyed: 0 };
  isStale = isPageReady = true;
  report('opening', opening);
}

async function begin(choice: Choice): Promise<void> {
  const session = await sessionOf(choice);
  show(session, openingOf(session, choice.agent));
}

function showRecorded(file: NonNullable<typeof opened>, episode: number): void {
  const { task, options, episodes } = file.recording;
  const session = new Session(task, options, { episode: structuredClone(episodes[episode]), name: file.name });
  opened = file;
  show(session, openingOf(session, '', { name: file.name, episode, episodes: episodes.length }));
}

function hitOf({ session: { scene }, view }: Showing, along: Ray | null): Hit | undefined {
  if (!along || !view) return undefined;
  const [x, y, z] = along.origin;
  const toFog = Math.hypot(Math.hypot(x - view.centre[0], z - view.centre[1]) + view.distance, y);
  return castRay(scene.planet, along, shownBox(scene, view), Math.min(MAX_SIGHT, toFog));
}

function sendReading(now: Showing): void {
  const hit = hitOf(now, ray);
  report('reading', hit ? readingOf(now.session.env.planet, hit) : null);
}

/** A request that changes what the page should show. It is dropped while there is no episode. */
const changing =
  <Argument>(handle: (now: Showing, argument: Argument) => void) =>
  (argument: Argument): void => {
    isStale = true;
    if (showing) handle(showing, argument);
  };

const handlers: Handlers<Requests> = {
  begin,
  openRecording: async (file) => showRecorded({ name: file.name, recording: await readRecording(file) }, 0),
  async openMap({ files, choice }) {
    const options = { ...(await readMap(files)) };
    await begin({ ...choice, task: getTask('Map').id, options });
    report('map', options);
  },
  chooseEpisode: (episode) => opened && showRecorded(opened, episode),
  run: changing(({ clock }, isOn) => clock.run(isOn === 'toggle' ? !clock.isRunning : isOn)),
  speed(stepsPerSecond) {
    speed = stepsPerSecond;
  },
  move: changing(({ clock }, steps) => clock.move(steps)),
  seek: changing(({ clock }, step) => clock.seek(step)),
  act: changing(({ session, clock }, action) => {
    session.act(action);
    clock.settle();
  }),
  look: changing((now, { view, serial }) => {
    now.view = view;
    now.serial = serial;
  }),
  use: changing((now, { tool, ray: aim }) => {
    const hit = hitOf(now, aim);
    if (hit) now.session.use(tool, hit.before);
  }),
  point(aim) {
    ray = aim;
    if (showing) sendReading(showing);
  },
  save() {
    if (!showing) return;
    const { env, recording, isEdited, episode } = showing.session;
    report('saved', { name: `${env.task}-${env.episodeSeed}.json`, text: JSON.stringify(recording) });
    if (isEdited) report('problem', `Saved the ${episode.actions.length} steps before the first change by hand.`);
  },
  drawn() {
    isPageReady = true;
  },
};

function work(now: Showing): void {
  const { session, clock, landscape, view } = now;
  if (clock.advance(speed)) isStale = true;
  const isFrame = isStale && isPageReady && !clock.isPassing;
  const answered = now.surveyed;
  if (isFrame && view) {
    landscape.survey(view, session.takeChanges());
    now.surveyed = now.serial;
  }
  if (landscape.hasNews || now.surveyed !== answered) {
    sendLand({ ...landscape.build(MESH_MILLISECONDS), serial: now.surveyed });
  }
  if (!isFrame) return;
  isStale = isPageReady = false;
  report('status', statusOf(session, clock.isRunning));
  if (ray) sendReading(now);
}

/** Runs one task after all that came before it, and then keeps working for as long as there is anything to do. */
let queue = Promise.resolve();
function enqueue(task: () => void | Promise<void>): void {
  queue = queue
    .then(task)
    .catch((error: Error) => {
      report('problem', error.message);
      if (!(error instanceof InputError)) console.error(error);
      showing?.clock.run(false);
      isStale = true;
    })
    .then(schedule);
}

function schedule(): void {
  if (!showing || timer !== undefined) return;
  const { clock, landscape } = showing;
  const isBusy = clock.isSeeking || landscape.hasNews || (isStale && isPageReady);
  if (!isBusy && !clock.isRunning) return;
  timer = setTimeout(
    () => {
      timer = undefined;
      enqueue(() => showing && work(showing));
    },
    isBusy ? 0 : WAIT_MILLISECONDS,
  );
}

addEventListener('message', ({ data }: MessageEvent<Message<Requests>>) => enqueue(() => deliver(handlers, data)));
report('catalogue', catalogue());

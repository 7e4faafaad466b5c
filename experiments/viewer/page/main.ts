/** The page: it connects the controls, the worker and the stage. */
import {
  type Caller,
  type Catalogue,
  type Choice,
  deliver,
  type Handlers,
  MAX_SIGHT,
  type Message,
  type NamedText,
  type Opening,
  type Reports,
  type Requests,
  type Start,
  type Tool,
  type View,
} from '../messages.ts';
import { Chooser } from './chooser.ts';
import { announce, byId, element, input, select, write } from './dom.ts';
import { Keypad } from './keys.ts';
import { showLegend, showLoad, showOpening, showReading, showStatus } from './panel.ts';
import { listenForKeys } from './shortcuts.ts';
import { type Load, type Settings, Stage } from './stage.ts';

const FIRST_DISTANCE = 160;
/** A press that moves further than this many pixels turns the camera, and is no click. */
const CLICK_SLACK = 4;

write('goal', '');
// Such as a browser without WebGL.
addEventListener('error', ({ message }) => announce('problem', message));

const start: Start = await (await fetch('start.json')).json();
const worker = new Worker('worker.js', { type: 'module' });
const request: Caller<Requests> = (name, argument) => worker.postMessage([name, argument]);

let chooser: Chooser;
let legends: Catalogue['legends'] = {};
let opening: Opening | undefined;
let isStatusNew = false;
let isUnsaved = false;
/** Where the mouse rests on the stage, and the ray through it that the worker has, as text. */
let pointer: Pick<MouseEvent, 'offsetX' | 'offsetY'> | undefined;
let sentRay = 'null';
/** The view that the worker has, as text. */
let sentView = '';
/** The serial numbers of that view, and of the one that the land on the stage answers. */
const serials = { sent: 0, answered: 0 };

const settings = (): Settings => ({
  distance: byId('distant').hidden ? MAX_SIGHT : input('distance').valueAsNumber,
  overlay: (select('overlay').value || undefined) as View['overlay'],
  cut: (select('cut').value || undefined) as View['cut'],
  cutHeight: input('cut-height').valueAsNumber,
  follows: input('follow').checked,
  outlinesWindow: input('outline').checked,
});

/** The ray changes when the mouse moves, and also when the camera does. */
function sendPointer(): void {
  const ray = pointer ? stage.rayThrough(pointer) : null;
  if (JSON.stringify(ray) !== sentRay) request('point', ray);
  sentRay = JSON.stringify(ray);
}

/** For what the user asks. Messages about anything earlier would then mislead. */
const ask: Caller<Requests> = (name, argument) => {
  announce('problem', '');
  announce('notice', '');
  request(name, argument);
};

function onFrame(view: View, load: Load): void {
  if (JSON.stringify(view) !== sentView) request('look', { view, serial: ++serials.sent });
  sendPointer();
  if (isStatusNew) request('drawn', null);
  sentView = JSON.stringify(view);
  isStatusNew = false;
  showLoad(load);
  byId('stage').ariaBusy = String(serials.answered !== serials.sent || load.waiting > 0);
}

const stage = new Stage(byId('stage'), settings, onFrame);
const keypad = new Keypad((action) => ask('act', action));

function applySettings(): void {
  const { overlay, cut, cutHeight, distance } = settings();
  showLegend(overlay && legends[overlay]);
  byId('cutting').hidden = cut !== 'top';
  write('cut-height-text', String(cutHeight));
  write('distance-text', String(distance));
  byId('stage').ariaBusy = 'true';
  stage.redraw();
}

const sendSpeed = (): void => request('speed', Number(select('speed').value));

function download({ name, text }: NamedText): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(element('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

const worldOf = ({ task, world, seed, size, works }: Opening): string =>
  JSON.stringify([task, world, seed, size, works]);

function openAddressed(): void {
  const query = new URLSearchParams(location.search);
  const { recording } = start;
  const named = query.get('world');
  if (recording && (query.size === 0 || named === recording.name)) {
    request('openRecording', new File([recording.text], recording.name));
    return;
  }
  const choice = chooser.addressed(query);
  request('begin', choice);
  if (named && choice.world && named !== choice.world) {
    announce(
      'notice',
      `This is ${choice.world}, as the page has no world "${named}". If that is a file, open it again.`,
    );
  }
}

const reports: Handlers<Reports> = {
  catalogue(catalogue) {
    sendSpeed();
    legends = catalogue.legends;
    select('overlay').append(new Option('none', ''), ...Object.keys(legends).map((name) => new Option(name)));
    chooser = new Chooser(
      catalogue,
      start,
      (choice) => ask('begin', choice),
      (agent) => ask('handTo', agent),
    );
    openAddressed();
  },
  opening(opened) {
    const isSameWorld = opening !== undefined && worldOf(opening) === worldOf(opened);
    opening = opened;
    sentView = '';
    chooser.show(opened);
    showOpening(opened);
    stage.open(opened, isSameWorld && opened.works !== undefined);
    const [width, height, depth] = opened.size;
    byId('distant').hidden = Math.max(width, depth) <= FIRST_DISTANCE;
    byId('certify').hidden = ![...select('agent').options].some(({ value }) => value === 'certificate');
    if (!isSameWorld) Object.assign(input('cut-height'), { max: height - 1, value: opened.start[1] });
    if (!isSameWorld || !opened.works) input('follow').checked = !opened.works;
    applySettings();
  },
  status(status) {
    isStatusNew = true;
    ({ isUnsaved } = status);
    chooser.showAgent(status.agent);
    showStatus(status);
    keypad.showMask(status.mask);
    stage.showStatus(status);
  },
  land(land) {
    serials.answered = land.serial;
    stage.showLand(land);
  },
  reading(reading) {
    showReading(reading);
    stage.showCursor(reading?.cell);
  },
  saved: download,
  notice: (message) => announce('notice', `${byId('notice').textContent} ${message}`.trim()),
  problem(message) {
    announce('problem', message);
    chooser.refill();
  },
};
worker.addEventListener('message', ({ data }: MessageEvent<Message<Reports>>) => deliver(reports, data));

function on<Type extends keyof HTMLElementEventMap>(
  id: string,
  type: Type,
  listener: (event: HTMLElementEventMap[Type]) => void,
): void {
  byId(id).addEventListener(type, listener);
}

function onFiles(id: string, open: (files: File[]) => void): void {
  on(id, 'change', () => {
    const files = [...(input(id).files ?? [])];
    // Or the same file could not be chosen twice.
    input(id).value = '';
    if (files.length > 0) open(files);
  });
}

/** A file's world is played by the keyboard first, whoever played the last. */
const forFile = (): Choice => ({ ...chooser.chosen, agent: 'keyboard' });

onFiles('open-recording', ([file]) => ask('openRecording', file));
onFiles('open-map', (files) => ask('openMap', { files, choice: forFile() }));
onFiles('open-puzzle', ([file]) => ask('openPuzzle', { file, choice: forFile() }));
on('save', 'click', () => ask('save', null));
on('restart', 'click', () => (select('agent').value === '' ? ask('seek', 0) : ask('begin', chooser.chosen)));
on('certify', 'click', () => ask('begin', { ...chooser.chosen, agent: 'certificate' }));
on('shelf', 'change', () => select('shelf').value && ask('bringBack', Number(select('shelf').value)));
on('episode', 'change', () => {
  if (input('episode').reportValidity()) ask('chooseEpisode', input('episode').valueAsNumber - 1);
});
on('run', 'click', () => ask('toggleRun', null));
on('speed', 'change', sendSpeed);
on('back', 'click', () => ask('move', -1));
on('forward', 'click', () => ask('move', 1));
on('scrubber', 'input', () => ask('seek', input('scrubber').valueAsNumber));
for (const id of ['problem', 'notice']) on(id, 'click', () => announce(id, ''));
addEventListener('beforeunload', (event) => isUnsaved && event.preventDefault());
Object.assign(input('distance'), { max: MAX_SIGHT, value: FIRST_DISTANCE });
for (const id of ['overlay', 'cut', 'cut-height', 'distance', 'follow', 'outline']) on(id, 'input', applySettings);

let pressed: MouseEvent | undefined;
on('stage', 'pointerdown', (event) => {
  pressed = event;
});
on('stage', 'pointermove', ({ buttons, offsetX, offsetY }) => {
  pointer = buttons === 0 ? { offsetX, offsetY } : undefined;
  sendPointer();
});
on('stage', 'pointerleave', () => {
  pointer = undefined;
  sendPointer();
});
on('stage', 'click', (event) => {
  const tool = select('tool').value as Tool | '';
  const isStill = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) <= CLICK_SLACK;
  if (tool && isStill && opening?.isSandbox) ask('use', { tool, ray: stage.rayThrough(event) });
});

const SHORTCUTS: Record<string, string> = { ' ': 'run', ',': 'back', '.': 'forward', v: 'follow' };

/** Returns whether the key does anything. */
function press(key: string): boolean {
  const control = key in SHORTCUTS ? byId(SHORTCUTS[key]) : keypad.byKey.get(key);
  if (control) {
    control.click();
  } else if (key === 'o') {
    const overlay = select('overlay');
    overlay.selectedIndex = (overlay.selectedIndex + 1) % overlay.length;
    applySettings();
  } else if (stage.flight.press(key)) {
    input('follow').checked = false;
    stage.redraw();
  } else {
    return false;
  }
  return true;
}

listenForKeys(press);

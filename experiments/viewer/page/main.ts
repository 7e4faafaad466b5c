/** The page: it connects the controls, the worker and the stage. */
import {
  type Caller,
  type Catalogue,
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
import { type Load, type Settings, Stage } from './stage.ts';

const FIRST_DISTANCE = 160;
/** A press that moves further than this many pixels turns the camera, and is no click. */
const CLICK_SLACK = 4;

// Such as a browser without WebGL.
addEventListener('error', ({ message }) => announce('problem', message));

const start: Start = await (await fetch('start.json')).json();
const worker = new Worker('worker.js', { type: 'module' });
const request: Caller<Requests> = (name, argument) => worker.postMessage([name, argument]);

let chooser: Chooser;
let legends: Catalogue['legends'] = {};
let opening: Opening | undefined;
let isStatusNew = false;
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

function onFrame(view: View, load: Load): void {
  if (JSON.stringify(view) !== sentView) request('look', { view, serial: ++serials.sent });
  if (isStatusNew) request('drawn', null);
  sentView = JSON.stringify(view);
  isStatusNew = false;
  showLoad(load);
  byId('stage').ariaBusy = String(serials.answered !== serials.sent || load.waiting > 0);
}

const stage = new Stage(byId('stage'), settings, onFrame);
const keypad = new Keypad((action) => request('act', action));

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

const reports: Handlers<Reports> = {
  catalogue(catalogue) {
    sendSpeed();
    legends = catalogue.legends;
    select('overlay').append(new Option('none', ''), ...Object.keys(legends).map((name) => new Option(name)));
    chooser = new Chooser(catalogue, start, (choice) => request('begin', choice));
    const { recording } = start;
    if (recording && location.search === '') request('openRecording', new File([recording.text], recording.name));
    else request('begin', chooser.addressed);
  },
  opening(opened) {
    opening = opened;
    sentView = '';
    chooser.show(opened);
    showOpening(opened);
    stage.open(opened);
    const [width, height, depth] = opened.size;
    byId('distant').hidden = Math.max(width, depth) <= FIRST_DISTANCE;
    Object.assign(input('cut-height'), { max: height - 1, value: opened.start[1] });
    input('follow').checked = true;
    applySettings();
    if (opened.agent !== 'keyboard' && !opened.recording) request('run', true);
  },
  status(status) {
    isStatusNew = true;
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
  map: (options) => opening && chooser.keepOptions(opening.task, options),
  saved: download,
  problem: (message) => announce('problem', message),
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

onFiles('open-recording', ([file]) => request('openRecording', file));
onFiles('open-map', (files) => {
  const { agent, ...choice } = chooser.chosen;
  request('openMap', { files, choice: { ...choice, agent: agent === 'trained' ? 'keyboard' : agent } });
});
on('save', 'click', () => request('save', null));
on('restart', 'click', () => (opening?.recording ? request('seek', 0) : request('begin', chooser.chosen)));
on('episode', 'change', () => {
  if (input('episode').reportValidity()) request('chooseEpisode', input('episode').valueAsNumber - 1);
});
on('run', 'click', () => request('run', 'toggle'));
on('speed', 'change', sendSpeed);
on('back', 'click', () => request('move', -1));
on('forward', 'click', () => request('move', 1));
on('scrubber', 'input', () => request('seek', input('scrubber').valueAsNumber));
on('problem', 'click', () => announce('problem', ''));
Object.assign(input('distance'), { max: MAX_SIGHT, value: FIRST_DISTANCE });
for (const id of ['overlay', 'cut', 'cut-height', 'distance', 'follow', 'outline']) on(id, 'input', applySettings);

let pressed: MouseEvent | undefined;
on('stage', 'pointerdown', (event) => {
  pressed = event;
});
on('stage', 'pointermove', (event) => request('point', event.buttons === 0 ? stage.rayThrough(event) : null));
on('stage', 'pointerleave', () => request('point', null));
on('stage', 'click', (event) => {
  const tool = select('tool').value as Tool | '';
  const isStill = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) <= CLICK_SLACK;
  if (!tool || !isStill || !opening?.isSandbox) return;
  announce('problem', '');
  request('use', { tool, ray: stage.rayThrough(event) });
  // Nothing flows while time stands still.
  if (tool !== 'body') request('run', true);
});

const SHORTCUTS: Record<string, string> = { ' ': 'run', ',': 'back', '.': 'forward', v: 'follow' };

/** Returns whether the key does anything. */
function press(key: string): boolean {
  const control = key in SHORTCUTS ? byId(SHORTCUTS[key]) : opening?.agent === 'keyboard' && keypad.byKey.get(key);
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

// A control that was reached by Tab keeps its keys. One that was used with the mouse hands them back.
let isTabbing = false;
addEventListener('pointerdown', () => {
  isTabbing = false;
});
const typedFields = [input('seed'), input('episode')];
for (const field of typedFields) field.addEventListener('change', () => isTabbing || field.blur());
addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  isTabbing ||= key === 'Tab';
  const isTyping = typedFields.some((field) => field === target);
  if (ctrlKey || metaKey || altKey || isTyping || (isTabbing && target !== document.body)) return;
  if (!press(key.length === 1 ? key.toLowerCase() : key)) return;
  event.preventDefault();
  (target as HTMLElement).blur();
});

/** Writes the worker's reports into the page. */
import { colourOf } from '../../../env/render/marks.ts';
import { FACINGS } from '../../../env/rules/geometry.ts';
import type { GoalPart } from '../../../env/tasks/task.ts';
import type { Block } from '../../../sim/blocks/readable.ts';
import type { Legend, Opening, Reading, Status } from '../messages.ts';
import { announce, byId, css, element, input, select, write } from './dom.ts';
import { signOf } from './marks.ts';
import type { Load } from './stage.ts';

export function showOpening({ task, unusual, warnings, isSandbox, recording }: Opening): void {
  document.title = `${task} · Microplanet`;
  announce('source', recording?.name ?? '');
  write('options', unusual.join(', ') || "the task's own");
  byId('warnings').replaceChildren(...warnings.map((warning) => element('li', warning)));
  byId('tools').hidden = !isSandbox;
}

function goalRow(part: GoalPart): HTMLElement {
  const { text, value, isMet, isNever, stepsToHold } = part;
  const sign = element('span', signOf(part));
  sign.style.color = css(colourOf(part));
  const state = !isMet ? '' : isNever ? ', failed' : stepsToHold > 0 ? `, hold ${stepsToHold} more` : ', met';
  const words = element('span', `${isNever ? 'fails with ' : ''}${text}`);
  return element('li', sign, words, element('b', `${Number(value.toFixed(1))}${state}`));
}

/** The list is rebuilt only when it changes, since that would close it. */
function showShelf(titles: string[]): void {
  const list = select('shelf');
  const shown = [...list.options].slice(1).map(({ text }) => text);
  byId('shelved').hidden = titles.length === 0;
  if (String(shown) === String(titles)) return;
  list.replaceChildren(
    new Option('bring one back…', ''),
    ...titles.map((title, place) => new Option(title, `${place}`)),
  );
}

export function showStatus(status: Status): void {
  const { step, steps, bodies, vitals, heat, goal, awaitsKey, isRunning } = status;
  write('goal', goal.sentence);
  byId('goal-parts').replaceChildren(...goal.parts.map(goalRow));
  showShelf(status.shelf);
  const bars = vitals.map(({ name, colour, share }) => {
    const bar = element('div', name);
    bar.style.background = `linear-gradient(to right, ${css(colour)} ${100 * share}%, var(--control) 0)`;
    return bar;
  });
  byId('vitals').replaceChildren(...bars);
  write('body', `${bodies[0].place.join(', ')}, facing ${FACINGS[bodies[0].facing]}, ${heat.toFixed(1)}\u00a0°C`);
  write('belongings', status.belongings.join(', ') || 'nothing');
  write('action', status.lastAction);
  write('earned', status.earned.toFixed(3));
  write('hash', status.hash);
  announce('outcome', status.outcome);
  write('run-text', isRunning ? 'Pause' : awaitsKey ? 'Let time pass' : 'Play');
  byId('prompt').hidden = !awaitsKey || isRunning || step > 0;
  write('limit', `${status.maxSteps} steps, ${status.maxSteps - step} left`);
  write('step', `step ${step} of ${steps}`);
  const scrubber = input('scrubber');
  scrubber.max = String(steps);
  if (!scrubber.matches(':active')) scrubber.value = String(step);
}

const FIELDS: Record<string, (block: Block) => string> = {
  Type: ({ material, level }) => (level > 0 ? `${material}, level ${level}` : material),
  Impurity: ({ impurity }) => impurity,
  Amount: ({ amount }) => String(amount),
  Pressure: ({ pressure }) => String(pressure),
  Temperature: ({ celsius }) => `${celsius} °C`,
};

export function showReading(reading: Reading | null): void {
  byId('reading').hidden = !reading;
  if (!reading) return;
  const row = (name: string, ...values: string[]) =>
    element('tr', element('th', name), ...values.map((value) => element('td', value)));
  const rows = Object.entries(FIELDS).map(([name, text]) => row(name, text(reading.block), text(reading.before)));
  byId('reading').replaceChildren(row('Block', reading.wrapped.join(', '), 'in front of it'), ...rows);
}

export function showLegend(legend: Legend | undefined): void {
  byId('legend').hidden = !legend;
  if (!legend) return;
  const { title, colours, marks } = legend;
  write('legend-title', title);
  byId('legend-scale').style.background = `linear-gradient(to right, ${colours.map(css).join(', ')})`;
  const labels = marks.map(({ value, label }) => {
    const mark = element('span', label);
    mark.style.left = `${(100 * value) / (colours.length - 1)}%`;
    return mark;
  });
  byId('legend-marks').replaceChildren(...labels);
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** The benchmark and the tests read the same figures from the element's `data-load`. */
export function showLoad(load: Load): void {
  const { blocks, triangles, calls, waiting } = load;
  const drawn = `${compact.format(blocks)} blocks, ${compact.format(triangles)} triangles, ${calls} draw calls`;
  write('load', waiting > 0 ? `${drawn}, ${waiting} tiles to come` : drawn);
  byId('load').dataset.load = JSON.stringify(load);
}

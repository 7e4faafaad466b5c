/** Turns the figures of several rounds into medians, ratios and verdicts, and prints them. */
import type { Figure } from './measure.ts';

export interface Spread {
  readonly median: number;
  readonly min: number;
  readonly max: number;
}

export interface Row extends Omit<Figure, 'value'>, Spread {
  /** Over the figure that `per` names, taken round by round. */
  readonly ratio?: Spread;
  readonly verdict?: 'missed' | 'met' | 'goal met';
}

function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { median, min: sorted[0], max: sorted[sorted.length - 1] };
}

function verdictOf(value: number, { atLeast, atMost, goal }: Omit<Figure, 'value'>): Row['verdict'] {
  const bound = atLeast ?? atMost;
  if (bound === undefined) return undefined;
  const reaches = (target: number): boolean => (atLeast === undefined ? value <= target : value >= target);
  if (!reaches(bound)) return 'missed';
  return goal !== undefined && reaches(goal) ? 'goal met' : 'met';
}

export function summarise(rounds: readonly (readonly Figure[])[]): Row[] {
  const valuesOf = (key: string): number[] =>
    rounds.flatMap((figures) => figures.filter((figure) => figure.key === key).map((figure) => figure.value));
  return rounds[0].map(({ value: _, ...figure }) => {
    const values = valuesOf(figure.key);
    const spread = spreadOf(values);
    if (figure.per === undefined) return { ...figure, ...spread, verdict: verdictOf(spread.median, figure) };
    const divisors = valuesOf(figure.per);
    // The other case failed, so this one cannot be judged.
    if (divisors.length < values.length) return { ...figure, ...spread };
    const ratio = spreadOf(values.map((value, round) => value / divisors[round]));
    return { ...figure, ...spread, ratio, verdict: verdictOf(ratio.median, figure) };
  });
}

const digits = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

function cellsOf({ label, unit, median, min, max, per, ratio, atLeast, atMost, goal, verdict }: Row): string[] {
  const bound = atLeast === undefined ? atMost !== undefined && `≤ ${digits(atMost)}` : `≥ ${digits(atLeast)}`;
  return [
    label,
    `${digits(median)} ${unit}`,
    min === max ? '' : `${digits(min)} to ${digits(max)}`,
    ratio ? `${digits(ratio.median)} × ${per}` : '',
    `${bound || ''}${goal === undefined ? '' : ` (goal ${digits(goal)})`}`,
    verdict ?? '',
  ];
}

const HEADINGS = ['Case', 'Median', 'Range', 'Ratio', 'Target', 'Result'];

export function markdownTable(rows: readonly Row[]): string {
  const lines = [HEADINGS, HEADINGS.map(() => '---'), ...rows.map(cellsOf)];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function textTable(rows: readonly Row[]): string {
  const lines = [HEADINGS, ...rows.map((row) => cellsOf({ ...row, label: row.label.replaceAll('`', '') }))];
  const widths = HEADINGS.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  return lines
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

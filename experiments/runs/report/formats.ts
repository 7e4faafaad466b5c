/** Tables as CSV, Markdown and HTML. Whatever a cell holds stays text. */
import { parseHTML } from 'linkedom';

export type Row = Record<string, string | number | undefined>;

const DIGITS = 6;

function csvCell(value: Row[string] = ''): string {
  if (typeof value === 'number') return String(Number(value.toFixed(DIGITS)));
  // A spreadsheet would run these as formulas.
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The keys of the first row are the headings. */
const linesOf = (rows: Row[]): Row[string][][] => [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))];

export const toCsv = (rows: Row[]): string =>
  linesOf(rows)
    .map((cells) => `${cells.map((cell) => csvCell(cell)).join(',')}\n`)
    .join('');

export function toMarkdown(rows: Row[]): string {
  const lines = linesOf(rows).map((cells) => cells.map((cell = '') => String(cell).replace(/[|<\\]/g, '\\$&')));
  const widths = lines[0].map((_, column) => Math.max(3, ...lines.map((cells) => cells[column].length)));
  const rules = widths.map((width) => '-'.repeat(width));
  return lines
    .toSpliced(1, 0, rules)
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`)
    .join('');
}

export interface Section {
  heading: string;
  text?: string;
  tables: Row[][];
  /** As SVG. */
  charts: string[];
}

const SKELETON = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Microplanet report</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin-bottom: 1rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 1.2rem 0.2rem 0; border-bottom: 1px solid #ddd; text-align: left; }
@media (max-width: 48rem) {
  tr:first-child { display: none; }
  table, tbody, tr { display: block; }
  tr { padding: 0.4rem 0; border-bottom: 1px solid #ddd; }
  td { display: flex; justify-content: space-between; gap: 1rem; padding: 0; border: 0; overflow-wrap: anywhere; }
  td::before { content: attr(data-heading); flex: none; color: #666; }
}
img { display: block; max-width: 100%; margin-bottom: 1rem; }
</style></head><body><h1>Microplanet report</h1></body></html>`;

export function toHtml(sections: Section[]): string {
  const { document } = parseHTML(SKELETON);
  const add = (parent: HTMLElement, tag: string, text: Row[string] = ''): HTMLElement =>
    Object.assign(parent.appendChild(document.createElement(tag)), { textContent: String(text) });
  for (const { heading, text, tables, charts } of sections) {
    add(document.body, 'h2', heading);
    if (text) add(document.body, 'p', text);
    for (const table of tables) {
      const element = add(document.body, 'table');
      const lines = linesOf(table);
      for (const [i, cells] of lines.entries()) {
        const row = add(element, 'tr');
        // On a narrow screen each row is a list, whose cells name themselves.
        for (const [column, cell] of cells.entries()) {
          add(row, i === 0 ? 'th' : 'td', cell).setAttribute('data-heading', String(lines[0][column]));
        }
      }
    }
    for (const svg of charts) {
      const image = add(document.body, 'img');
      image.setAttribute('src', `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`);
      image.setAttribute('alt', `A chart of ${heading}`);
    }
  }
  return document.toString();
}

/** The strip that states a goal: each test in words, with its present value. Sizes are in dots. */
import type { GoalPart, Objective } from '../tasks/task.ts';
import { type Canvas, textWidth } from './canvas.ts';
import { colourOf, drawSign } from './marks.ts';
import { BACKGROUND, dotFor, MARGIN, TEXT } from './panel.ts';

const LINE = 7;
const SIGN = 5;
/** Room is kept for a value this long, so that the words do not move as it changes. */
const WIDEST_VALUE = '00.0';
/** The most of a picture's height that the strip may take. */
const MOST_SHARE = 0.3;

/** The value of a test as it stands, or once it is met and must hold, the steps that are left. */
function readingOf({ value, isMet, stepsToHold, isNever }: GoalPart): string {
  if (isMet && stepsToHold > 0 && !isNever) return `+${stepsToHold}`;
  return Number.isInteger(value) || Math.abs(value) >= 100 ? String(Math.round(value)) : value.toFixed(1);
}

function wrapWords(text: string, room: number, dot: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, dot) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export interface GoalStrip {
  readonly height: number;
  draw(canvas: Canvas, top: number): void;
}

/** In the largest lettering that leaves the view its room. A picture that is too small for any gets no strip. */
export function goalStrip({ parts }: Objective, width: number, pictureHeight: number): GoalStrip | undefined {
  for (let dot = dotFor(width); dot >= 1; dot--) {
    const margin = MARGIN * dot;
    const left = 2 * margin + SIGN * dot;
    const room = width - left - 2 * margin - textWidth(WIDEST_VALUE, dot);
    const texts = parts.map(({ text, isNever }) => `${isNever ? 'fails with ' : ''}${text.replaceAll('"', '')}`);
    const paragraphs = texts.map((text) => wrapWords(text, room, dot));
    const height = margin + paragraphs.flat().length * LINE * dot;
    if (height > MOST_SHARE * pictureHeight) continue;
    const draw = (canvas: Canvas, top: number): void => {
      canvas.fill(0, top, width, height, BACKGROUND);
      let y = top + margin;
      for (const [i, part] of parts.entries()) {
        drawSign(canvas, part, { x: margin + (SIGN * dot) / 2, y: y + SIGN * dot, size: SIGN * dot });
        const value = readingOf(part);
        canvas.write(width - margin - textWidth(value, dot), y, value, colourOf(part), dot);
        for (const line of paragraphs[i]) {
          canvas.write(left, y, line, part.isMet ? colourOf(part) : TEXT, dot);
          y += LINE * dot;
        }
      }
    };
    return { height, draw };
  }
  return undefined;
}

/** The regions of a goal, drawn over a view: the edges of each box, and above it a sign. */
import { offset } from '../rules/torus.ts';
import type { GoalPart, Scene } from '../tasks/task.ts';
import { type Canvas, textWidth } from './canvas.ts';
import type { Point } from './caster.ts';

export const WANTED = 0x39f26b;
export const FORBIDDEN = 0xff2e93;
const INK = 0x1a1420;

/** The signs differ in shape as well as in colour. `+` is the colour, and `#` its dark edge. */
// biome-ignore format: drawings
const ARROW = [
  '#########',
  '#+++++++#',
  '#+++++++#',
  ' #+++++# ',
  ' #+++++# ',
  '  #+++#  ',
  '  #+++#  ',
  '   #+#   ',
  '    #    ',
];
// biome-ignore format: drawings
const CROSS = [
  ' ##   ## ',
  '#++# #++#',
  '#+++#+++#',
  ' #+++++# ',
  '  #+++#  ',
  ' #+++++# ',
  '#+++#+++#',
  '#++# #++#',
  ' ##   ## ',
];
const SIGN_DOTS = ARROW.length;
/** Blocks from the top of a region up to its sign, which then clears the walls of a pit. */
export const POST = 1.5;
/** A region is wide if it has more blocks than this along a side. */
export const WIDE = 4;
/** How much of an edge shows through what hides it. */
const GHOST = 0.4;
/** Edges are drawn this far inside their box, in blocks, so that the walls round it do not hide them. */
const INSET = 0.04;

/** One region, in the coordinates of a view. `high` is the far corner of its last cell. */
export interface Mark {
  readonly name: string;
  readonly isNever: boolean;
  readonly low: Point;
  readonly high: Point;
  /** The height of the post under its sign. */
  readonly post: number;
}

/** How a view maps places to pixels. */
export interface Lens {
  /** A point as the camera sees it: to the right, down, and ahead. Straight lines stay straight. */
  turn(point: Point): Point;
  /** The column and row of such a point. */
  project(seen: Point): readonly [number, number];
  /** Whatever is less far ahead than this is out of the picture. */
  readonly nearest: number;
  isHidden(pixel: number, ahead: number): boolean;
}

export const colourOf = ({ isNever }: Pick<GoalPart, 'isNever'>): number => (isNever ? FORBIDDEN : WANTED);

/** A mark for each region of the goal, on the copy of the planet that is nearest to the column x, z. */
export function marksNear(
  { objective, planet }: Pick<Scene, 'objective' | 'planet'>,
  x: number,
  z: number,
  post = POST,
): Mark[] {
  const marks = new Map<string, Mark>();
  for (const { region, isNever, from, to } of objective?.parts ?? []) {
    const [middleX, middleZ] = [(from[0] + to[0]) >> 1, (from[2] + to[2]) >> 1];
    const mark: Mark = { name: region, isNever, low: from, high: [to[0] + 1, to[1] + 1, to[2] + 1], post };
    const [east, south] = [x + offset(x, middleX, planet.width), z + offset(z, middleZ, planet.depth)];
    marks.set(`${+isNever}${region}`, shifted(mark, east - middleX, south - middleZ));
  }
  return [...marks.values()];
}

export const shifted = (mark: Mark, east: number, south: number): Mark => ({
  ...mark,
  low: [mark.low[0] + east, mark.low[1], mark.low[2] + south],
  high: [mark.high[0] + east, mark.high[1], mark.high[2] + south],
});

/** Along x or z, where a region's sign stands: in the middle, or at the end of a wide one, whose inside it would hide. */
export const signAlong = (side: number): number => (side > WIDE ? 0.5 : side / 2);

/** The point on which a mark's sign stands. */
export const signPlace = ({ low, high, post }: Mark): Point => [
  low[0] + signAlong(high[0] - low[0]),
  high[1] + post,
  low[2] + signAlong(high[2] - low[2]),
];

const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

/** Draws the edges of a mark's box, and a post from it up to its sign, in lines `pen` pixels wide. */
export function drawEdges(canvas: Canvas, lens: Lens, mark: Mark, pen: number): void {
  const { low, high } = mark;
  const side = (axis: number, corner: number) => ((corner >> axis) & 1 ? high[axis] - INSET : low[axis] + INSET);
  const corners = Array.from({ length: 8 }, (_, i) => lens.turn([side(0, i), side(1, i), side(2, i)]));
  // By pixel, its opacity. Lines overlap, and a faint pixel that was painted twice would not be faint.
  const pixels = new Map<number, number>();

  /** Halves a line until its ends are in neighbouring pixels, which suits any lens and skips what is out of view. */
  function trace(a: Point, b: Point): void {
    const [[ax, ay], [bx, by]] = [lens.project(a), lens.project(b)];
    if (Math.max(ax, bx) < 0 || Math.min(ax, bx) >= canvas.width) return;
    if (Math.max(ay, by) < 0 || Math.min(ay, by) >= canvas.height) return;
    const middle = between(a, b, 0.5);
    if (Math.abs(ax - bx) > 1 || Math.abs(ay - by) > 1) {
      trace(a, middle);
      trace(middle, b);
      return;
    }
    const [left, top] = [Math.round((ax + bx - pen) / 2), Math.round((ay + by - pen) / 2)];
    for (let y = Math.max(0, top); y < Math.min(canvas.height, top + pen); y++) {
      for (let x = Math.max(0, left); x < Math.min(canvas.width, left + pen); x++) {
        const pixel = y * canvas.width + x;
        if (!lens.isHidden(pixel, middle[2])) pixels.set(pixel, 1);
        else if (!pixels.has(pixel)) pixels.set(pixel, GHOST);
      }
    }
  }

  function line(a: Point, b: Point): void {
    const [near, far] = a[2] < b[2] ? [a, b] : [b, a];
    if (far[2] <= lens.nearest) return;
    trace(near[2] < lens.nearest ? between(near, far, (lens.nearest - near[2]) / (far[2] - near[2])) : near, far);
  }

  for (const [i, corner] of corners.entries())
    for (const bit of [1, 2, 4]) if (!(i & bit)) line(corner, corners[i | bit]);
  const sign = signPlace(mark);
  line(lens.turn([sign[0], high[1], sign[2]]), lens.turn(sign));
  for (const [pixel, opacity] of pixels) {
    canvas.fill(pixel % canvas.width, Math.floor(pixel / canvas.width), 1, 1, colourOf(mark), opacity);
  }
}

export interface SignPlacing {
  /** The pixel under the middle of its foot, and its side in pixels. */
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly isHidden?: (pixel: number) => boolean;
}

export function drawSign(canvas: Canvas, mark: Pick<Mark, 'isNever'>, { x, y, size, isHidden }: SignPlacing): void {
  const drawing = mark.isNever ? CROSS : ARROW;
  const [left, top] = [Math.round(x - size / 2), Math.round(y - size)];
  // A small sign would be all edge.
  const edge = size < SIGN_DOTS ? colourOf(mark) : INK;
  const dotAt = (pixels: number) => Math.floor(((pixels + 0.5) * SIGN_DOTS) / size);
  for (let row = Math.max(0, top); row < Math.min(canvas.height, top + size); row++) {
    for (let column = Math.max(0, left); column < Math.min(canvas.width, left + size); column++) {
      const ink = drawing[dotAt(row - top)]?.[dotAt(column - left)] ?? ' ';
      if (ink === ' ' || isHidden?.(row * canvas.width + column)) continue;
      canvas.fill(column, row, 1, 1, ink === '+' ? colourOf(mark) : edge);
    }
  }
}

/** For a view from outside: all of each mark, with its name over its sign. `dot` is the size of the lettering. */
export function drawMarks(canvas: Canvas, lens: Lens, marks: readonly Mark[], dot: number): void {
  for (const mark of marks) drawEdges(canvas, lens, mark, dot);
  const [size, height] = [SIGN_DOTS * dot, 7 * dot];
  const signs = marks
    .map((mark) => ({ mark, at: lens.project(lens.turn(signPlace(mark))).map(Math.round) }))
    .filter(({ at: [x] }) => x >= 0 && x < canvas.width);
  // A name moves up until it is clear of every sign, and of the names before it.
  const taken = signs.map(({ at: [x, y] }) => ({ left: x - size / 2, top: y - size, width: size, height: size }));
  for (const { mark, at } of signs) {
    const [x, y] = at;
    drawSign(canvas, mark, { x, y, size });
    const width = textWidth(mark.name, dot) + 2 * dot;
    const left = Math.max(0, Math.min(canvas.width - width, Math.round(x - width / 2)));
    let top = y - size - height;
    const overlaps = (other: (typeof taken)[number]): boolean =>
      other.top < top + height &&
      top < other.top + other.height &&
      other.left < left + width &&
      left < other.left + other.width;
    while (taken.some(overlaps)) top--;
    taken.push({ left, top, width, height });
    canvas.fill(left, top, width, height, INK, 0.75);
    canvas.write(left + dot, top + dot, mark.name, colourOf(mark), dot);
  }
}

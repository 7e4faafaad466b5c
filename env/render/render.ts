/** `render()`: its options, and how a picture is put together. Drawing only reads the world. */
import { z } from 'zod';
import { InputError, parseInput } from '../../sim/input/errors.ts';
import { narrate } from '../observations/text.ts';
import type { Body } from '../rules/body.ts';
import { wrap } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
import { Canvas } from './canvas.ts';
import { seeFirstPerson } from './first-person.ts';
import { goalStrip } from './goal-strip.ts';
import { OVERLAYS } from './looks.ts';
import { marksNear } from './marks.ts';
import { dotFor, drawLegend, drawPanel, STRIP_DOTS } from './panel.ts';
import { drawSection } from './section.ts';
import { drawThirdPerson, type Framing } from './third-person.ts';
import { type Works, worksOf } from './works.ts';

export const DEFAULT_SPAN = 24;
const SECTION_SPAN = 40;
/** The share of a section's height that lies under its centre. */
const SECTION_DEPTH = 0.25;
/** The same for a puzzle, and the layers that are shown beyond its own, for the signs and the ground. */
const SLICE_DEPTH = 0.4;
const SLICE_MARGIN = 6;
const side = z.int().min(32).max(2048).default(384);

const renderSchema = z.strictObject({
  view: z.enum(['third-person', 'above', 'first-person', 'section']).default('third-person'),
  overlay: z.enum(['temperature', 'pressure', 'humidity']).optional(),
  /** The picture's size in pixels, with the panel and the legend. */
  width: side,
  height: side,
  /** The body that is followed, and whose vitals are shown. */
  body: z.int().min(0).default(0),
  /** Holds the camera on this cell. */
  centre: z.tuple([z.int(), z.int().min(0).max(255), z.int()]).optional(),
  /** Blocks from one side of the view to the other. */
  span: z.int().min(4).max(96).optional(),
  panel: z.boolean().default(true),
});

export type RenderOptions = z.input<typeof renderSchema>;

export const parseRenderOptions = (options: unknown = {}) => parseInput(renderSchema, options, 'render');

function findBody({ bodies }: Scene, index: number): Body {
  if (index < bodies.length) return bodies[index];
  throw new InputError(`render: body: expected 0 to ${bodies.length - 1}, not ${index}`);
}

/** A puzzle is sliced through the first region that its goal wants. `aspect` is the view's width over its height. */
function sliceOf(scene: Scene, { from, to }: Works, aspect: number): Framing {
  const span = Math.max(to[0] + 1 - from[0], Math.ceil((to[1] + 1 - from[1] + SLICE_MARGIN) * aspect));
  const [x, y, z] = [0, 1, 2].map((axis) => (from[axis] + to[axis] + 1) >> 1);
  const marks = marksNear(scene, x, z);
  const { low, high } = marks.find(({ isNever }) => !isNever) ?? marks[0];
  return { centre: [x, y, (low[2] + high[2]) >> 1], span };
}

export function render(scene: Scene, options?: unknown): Canvas {
  const { planet } = scene;
  const { view, width, height, panel, ...chosen } = parseRenderOptions(options);
  const body = findBody(scene, chosen.body);
  const overlay = chosen.overlay && OVERLAYS[chosen.overlay];
  const strip = STRIP_DOTS * dotFor(width);
  const room = height - (panel ? strip : 0) - (overlay ? strip : 0);
  if (room < strip) throw new InputError(`render: height: ${height} leaves no room for a view ${width} wide`);
  const { objective } = scene;
  const goal = panel && objective ? goalStrip(objective, width, room) : undefined;
  const viewHeight = room - (goal?.height ?? 0);

  const canvas = new Canvas(width, height);
  const upper = new Canvas(width, viewHeight, canvas.data);
  const works = chosen.centre || chosen.span ? undefined : worksOf(scene, body);
  const [x, y, z] = chosen.centre ?? [body.x, body.y, body.z];
  const centre = [wrap(x, planet.width), Math.min(y, planet.height - 1), wrap(z, planet.depth)] as const;
  const span = chosen.span ?? (view === 'section' ? SECTION_SPAN : DEFAULT_SPAN);
  if (view === 'first-person') {
    upper.data.set(seeFirstPerson(scene, body, width, viewHeight, overlay).pixels);
  } else if (view === 'section') {
    const slice = works ? sliceOf(scene, works, width / viewHeight) : { centre, span };
    const bottom =
      slice.centre[1] - Math.round(((works ? SLICE_DEPTH : SECTION_DEPTH) * slice.span * viewHeight) / width);
    drawSection(upper, scene, { ...slice, overlay, works }, bottom, marksNear(scene, slice.centre[0], slice.centre[2]));
  } else {
    drawThirdPerson(upper, scene, body, { centre, span, overlay, works }, view);
  }
  goal?.draw(canvas, height - strip - goal.height);
  if (overlay) drawLegend(canvas, viewHeight, overlay);
  if (panel) drawPanel(canvas, height - strip, scene, body);
  return canvas;
}

export interface RenderRequest {
  readonly options?: unknown;
  readonly text: boolean;
}

/** For another thread or process: the picture, or with `text` what the body sees in words. */
export function renderBytes(scene: Scene, { options, text }: RenderRequest): Uint8Array {
  if (!text) return render(scene, options).data;
  return new TextEncoder().encode(narrate(scene, findBody(scene, parseRenderOptions(options).body)));
}

/** The regions of a goal on the stage: a box that shows through the land, under a sign with its name. */
import { BoxGeometry, CanvasTexture, Group, Mesh, MeshBasicMaterial, Sprite, SpriteMaterial, Vector3 } from 'three';
import { colourOf, POST, signAlong, WIDE } from '../../../env/render/marks.ts';
import type { GoalPart } from '../../../env/tasks/task.ts';
import type { Point } from '../messages.ts';
import { css } from './dom.ts';
import { outline } from './figures.ts';

/** A label's height: in the pixels of its texture, and as a share of the camera's distance. */
const LABEL_PIXELS = 48;
const LABEL_SIZE = 0.04;
const TINT = 0.22;
const FONT = `bold ${0.7 * LABEL_PIXELS}px sans-serif`;

export const signOf = ({ isNever }: GoalPart): string => (isNever ? '✕' : '▼');

function label(part: GoalPart): Sprite {
  const text = `${signOf(part)} ${part.region}`;
  const canvas = document.createElement('canvas');
  const pen = Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { font: FONT });
  Object.assign(canvas, { width: pen.measureText(text).width + LABEL_PIXELS / 2, height: LABEL_PIXELS });
  Object.assign(pen, { fillStyle: '#1c2029d9' }).fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { font: FONT, fillStyle: css(colourOf(part)), textAlign: 'center', textBaseline: 'middle' });
  pen.fillText(text, canvas.width / 2, canvas.height / 2);
  const sprite = new Sprite(
    new SpriteMaterial({ map: new CanvasTexture(canvas), depthTest: false, sizeAttenuation: false }),
  );
  sprite.scale.set((LABEL_SIZE * canvas.width) / canvas.height, LABEL_SIZE, 1);
  sprite.center.set(0.5, 0);
  return Object.assign(sprite, { renderOrder: 2 });
}

export class Marks extends Group {
  /** The regions that are shown, as text. */
  #shown = '';
  #disposables: { dispose(): void }[] = [];

  /** `nearest` gives the middle of the copy of a cell that is on the stage. */
  show(parts: readonly GoalPart[], nearest: (cell: Point) => Vector3): void {
    const regions = [...new Map(parts.map((part) => [`${+part.isNever}${part.region}`, part])).values()];
    const text = JSON.stringify(regions.map(({ region, isNever, from, to }) => [region, isNever, from, to]));
    if (text !== this.#shown) this.#build(regions);
    this.#shown = text;
    for (const [index, { from, to }] of regions.entries()) {
      const half = new Vector3(...to).sub(new Vector3(...from)).multiplyScalar(0.5);
      this.children[index].position.copy(nearest([...from]).add(half));
    }
  }

  #build(regions: readonly GoalPart[]): void {
    for (const spent of this.#disposables) spent.dispose();
    this.#disposables = [];
    this.clear();
    for (const part of regions) {
      const size = new Vector3(...part.to).sub(new Vector3(...part.from)).addScalar(1);
      // A wide tint would change the colours of all that lies behind it.
      const opacity = Math.min(size.x, size.z) > WIDE ? 0 : TINT;
      const tint = new MeshBasicMaterial({
        color: colourOf(part),
        transparent: true,
        opacity,
        depthTest: false,
        depthWrite: false,
      });
      const box = Object.assign(new Mesh(new BoxGeometry(), tint), { renderOrder: 1 });
      const edges = Object.assign(outline(colourOf(part)), { visible: true });
      box.add(edges).scale.copy(size);
      const name = label(part);
      name.position.set(signAlong(size.x) - size.x / 2, size.y / 2 + POST, signAlong(size.z) - size.z / 2);
      this.add(new Group().add(box, name));
      this.#disposables.push(box.geometry, tint, edges.geometry, name.material, name.material.map as CanvasTexture);
    }
  }
}

/** The camera. It orbits a point, which follows the body or is flown by keys. */
import { PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MAX_SIGHT, type Point } from '../messages.ts';

/** To the right, up and backward. */
const FLIGHT_KEYS: Record<string, Point> = {
  w: [0, 0, -1],
  a: [-1, 0, 0],
  s: [0, 0, 1],
  d: [1, 0, 0],
  q: [0, -0.5, 0],
  e: [0, 0.5, 0],
};
/** Flight covers this many times the camera's distance each second, so it feels alike at any zoom. */
const FLIGHT_RATE = 1.2;
/** The share of the way to the body that is left after a second. */
const FOLLOW_LAG = 1e-4;
/** Nearly from the south, so that the up arrow moves the body up the screen. */
const FIRST_OFFSET: Point = [8, 19, 39];
/** The target is this share of the picture below its middle, which leaves room for the sky and its clouds. */
const TARGET_DROP = 0.18;
/** A puzzle is seen steeply, to look into its channels. This is for each block of its longer side. */
const WORKS_OFFSET: Point = [0.15, 1.35, 0.95];
const UP = new Vector3(0, 1, 0);

export class Flight {
  readonly camera = new PerspectiveCamera(50, 1, 0.5, MAX_SIGHT);
  /** The point that is orbited. */
  readonly target: Vector3;
  readonly #controls: OrbitControls;
  readonly #held = new Set<string>();
  #drop = TARGET_DROP;
  #size: [width: number, height: number] = [1, 1];

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.camera.position.set(...FIRST_OFFSET);
    this.#controls = Object.assign(new OrbitControls(this.camera, canvas), {
      enablePan: false,
      minDistance: 2,
      maxDistance: MAX_SIGHT / 2,
    });
    this.#controls.addEventListener('change', onChange);
    this.target = this.#controls.target;
    addEventListener('keyup', ({ key }) => this.#held.delete(key.toLowerCase()));
    addEventListener('blur', () => this.#held.clear());
  }

  /** Returns whether the key is one that flies. It counts until it is let go. */
  press(key: string): boolean {
    if (key in FLIGHT_KEYS) this.#held.add(key);
    return key in FLIGHT_KEYS;
  }

  resize(width: number, height: number): void {
    this.#size = [width, height];
    this.camera.setViewOffset(width, height, 0, -this.#drop * height, width, height);
  }

  jumpTo(point: Vector3): void {
    this.#shift(point.clone().sub(this.target));
  }

  /** Stands back from the target far enough to take in works of this side, or with none as at first. */
  frame(side: number | undefined): void {
    const offset = side ? new Vector3(...WORKS_OFFSET).multiplyScalar(side) : new Vector3(...FIRST_OFFSET);
    this.camera.position.copy(this.target).add(offset);
    this.#drop = side ? 0 : TARGET_DROP;
    this.resize(...this.#size);
    this.#controls.update();
  }

  /** Flies, or else closes in on `goal`. Returns whether there is further to go. */
  move(seconds: number, goal: Vector3 | undefined): boolean {
    const way = new Vector3();
    if (this.#held.size > 0) {
      for (const key of this.#held) way.add(new Vector3(...FLIGHT_KEYS[key]));
      way.applyAxisAngle(UP, this.#controls.getAzimuthalAngle());
      this.#shift(way.multiplyScalar(seconds * FLIGHT_RATE * Math.max(10, this.#controls.getDistance())));
      return true;
    }
    if (!goal) return false;
    const isFar = way.subVectors(goal, this.target).length() > 0.02;
    this.#shift(isFar ? way.multiplyScalar(1 - FOLLOW_LAG ** seconds) : way);
    return isFar;
  }

  #shift(by: Vector3): void {
    this.target.add(by);
    this.camera.position.add(by);
  }
}

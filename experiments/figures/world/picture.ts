import { encode } from 'fast-png';
import { Canvas } from '../../../env/render/canvas.ts';

/** A canvas that starts white, and can be saved. */
export class Picture extends Canvas {
  constructor(width: number, height: number) {
    super(width, height);
    this.data.fill(255);
  }

  png(): Uint8Array {
    return encode({ width: this.width, height: this.height, data: this.data, channels: 3 });
  }
}

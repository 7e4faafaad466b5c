/** An RGB picture, with a small font for labels. Colours are 0xRRGGBB. */
const LETTERS = 'abcdefghijklmnopqrstuvwxyz0123456789.:-_/+';
/** Each letter is five rows of three to five dots, a row to a digit in base 32. */
const GLYPHS = (
  '25755 65656 34443 65556 74647 74644 78b97 55755 72227 11152 55655 44447 hrlhh 9db99 69996 65644 699a5 65655 ' +
  '34216 72222 55557 55552 hhlrh 55255 55222 71247 75557 26227 71747 71317 55711 74717 74757 71122 75757 75717 ' +
  '00002 02020 00700 00007 11244 02720'
)
  .split(' ')
  .map((glyph) => [...glyph].map((digit) => Number.parseInt(digit, 32)));
const DOT = 2;
export const LETTER_WIDTH = 4 * DOT;

const glyphsOf = (text: string): number[][] =>
  [...text.toLowerCase()].map((letter) => GLYPHS[LETTERS.indexOf(letter)] ?? []);
const dotsAcross = (glyph: number[]): number => Math.max(3, 32 - Math.clz32(Math.max(0, ...glyph)));

export const textWidth = (text: string, dot = DOT): number =>
  dot * glyphsOf(text).reduce((dots, glyph) => dots + dotsAcross(glyph) + 1, -1);

const CHANNEL_SHIFTS = [16, 8, 0];

/** Goes `share` of the way from one colour to another. */
export function blend(from: number, to: number, share: number): number {
  let colour = 0;
  for (const shift of CHANNEL_SHIFTS) {
    const start = (from >> shift) & 255;
    colour |= Math.round(start + (((to >> shift) & 255) - start) * share) << shift;
  }
  return colour;
}

export class Canvas {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Uint8Array = new Uint8Array(width * height * 3),
  ) {}

  /** Whatever lies outside the picture is left out. */
  fill(left: number, top: number, width: number, height: number, colour: number, opacity = 1): void {
    const { data } = this;
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++) {
        const at = (y * this.width + x) * 3;
        const mixed =
          opacity === 1 ? colour : blend((data[at] << 16) | (data[at + 1] << 8) | data[at + 2], colour, opacity);
        data[at] = mixed >> 16;
        data[at + 1] = mixed >> 8;
        data[at + 2] = mixed;
      }
    }
  }

  /** `dot` is the side of the font's dots, in pixels. */
  write(left: number, top: number, text: string, colour = 0x202020, dot = DOT): void {
    let x = left;
    for (const glyph of glyphsOf(text)) {
      for (let bit = dotsAcross(glyph) - 1; bit >= 0; bit--, x += dot) {
        for (const [row, dots] of glyph.entries())
          if ((dots >> bit) & 1) this.fill(x, top + row * dot, dot, dot, colour);
      }
      x += dot;
    }
  }

  /** Copies in a picture that fits. */
  paste(left: number, top: number, { width, height, data }: Canvas): void {
    for (let row = 0; row < height; row++) {
      this.data.set(data.subarray(3 * row * width, 3 * (row + 1) * width), 3 * ((top + row) * this.width + left));
    }
  }
}

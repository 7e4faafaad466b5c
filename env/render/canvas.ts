/** An RGB picture, with a small font for labels. Colours are 0xRRGGBB. */
const LETTERS = 'abcdefghijklmnopqrstuvwxyz0123456789.:-_/';
/** Each letter is five rows of three pixels, a row to an octal digit. */
const GLYPHS = (
  '25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555 25552 65644 25573 65655 ' +
  '34216 72222 55557 55552 55775 55255 55222 71247 75557 26227 71747 71317 55711 74717 74757 71122 75757 75717 ' +
  '00002 02020 00700 00007 11244'
).split(' ');
const DOT = 2;
export const LETTER_WIDTH = 4 * DOT;
export const LETTER_HEIGHT = 5 * DOT;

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

  /** A letter takes 4 x 5 dots. */
  write(left: number, top: number, text: string, colour = 0x202020, dot = DOT): void {
    for (const [place, letter] of [...text.toLowerCase()].entries()) {
      for (const [row, digit] of [...(GLYPHS[LETTERS.indexOf(letter)] ?? '')].entries()) {
        for (let column = 0; column < 3; column++) {
          if (Number(digit) & (4 >> column))
            this.fill(left + (4 * place + column) * dot, top + row * dot, dot, dot, colour);
        }
      }
    }
  }
}

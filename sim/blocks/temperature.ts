/** Degrees Celsius at each of the 64 temperature steps: 2 degrees apart from -16 to 40, then ever wider. */
// biome-ignore format: eight steps a row
export const CELSIUS: readonly number[] = [
  -50, -40, -32, -26, -22, -19, -16, -14,
  -12, -10, -8, -6, -4, -2, 0, 2,
  4, 6, 8, 10, 12, 14, 16, 18,
  20, 22, 24, 26, 28, 30, 32, 34,
  36, 38, 40, 44, 48, 52, 56, 60,
  66, 72, 80, 90, 100, 115, 130, 150,
  175, 200, 240, 280, 330, 390, 450, 520,
  600, 680, 760, 840, 930, 1020, 1110, 1200,
];

export const MAX_TEMPERATURE = CELSIUS.length - 1;

/** The step nearest to a temperature; the colder one on a tie. */
export function temperatureStep(celsius: number): number {
  let step = 0;
  while (step < MAX_TEMPERATURE && CELSIUS[step] + CELSIUS[step + 1] < 2 * celsius) step++;
  return step;
}

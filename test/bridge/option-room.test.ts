import { expect, test } from 'vitest';
import { Budget } from '../../bridge/budget.ts';
import { OptionRoom } from '../../bridge/option-room.ts';
import { make } from '../../env/env.ts';
import { parsePuzzle } from '../../env/puzzles/parse.ts';

test('a puzzle is booked by the size of its own planet, and as the largest where that is not plain', () => {
  const small = parsePuzzle('first_plug');
  const large = { ...small, rows: new Array(48).fill('#'.repeat(48)) };
  const room = new OptionRoom(new Budget(1, 2 * 1024 * 1024), [make('Puzzle-v0').describe()]);
  for (const puzzle of [small, 'first_plug']) room.bookOptions([0], { puzzle });
  for (const puzzle of [large, JSON.stringify(small)]) {
    expect(() => room.bookOptions([0], { puzzle })).toThrow('memory limit');
  }
});

/** The keys for the body's actions, and their buttons. */
import { ACTION, type ACTION_NAMES } from '../../../env/rules/actions.ts';
import { byId, element } from './dom.ts';

type Binding = readonly [key: string, label: string, action: (typeof ACTION_NAMES)[number]];

// biome-ignore format: one group a row
export const KEYS: Record<string, readonly Binding[]> = {
  Move: [
    ['ArrowUp', 'north', 'north'], ['ArrowRight', 'east', 'east'], ['ArrowDown', 'south', 'south'],
    ['ArrowLeft', 'west', 'west'], ['r', 'turn', 'turn'], ['z', 'wait', 'noop'], ['u', 'swim up', 'swim_up'],
    ['j', 'dive', 'swim_down'],
  ],
  Dig: [['1', 'ahead', 'dig_ahead'], ['2', 'low', 'dig_ahead_below'], ['3', 'below', 'dig_below'], ['4', 'up', 'dig_above']],
  Place: [['5', 'ahead', 'place_ahead'], ['6', 'low', 'place_ahead_below'], ['7', 'below', 'place_below'], ['8', 'up', 'place_above']],
  Pour: [['9', 'ahead', 'pour_ahead'], ['0', 'low', 'pour_ahead_below'], ['-', 'below', 'pour_below']],
  Use: [['c', 'scoop', 'scoop'], ['k', 'drink', 'drink'], ['m', 'eat', 'eat'], ['p', 'plant', 'plant']],
  Make: [['t', 'table', 'place_table'], ['f', 'fire', 'light_fire'], ['x', 'pickaxe', 'craft_pickaxe'], ['b', 'bucket', 'craft_bucket']],
};

const CAPS: Record<string, string> = { ArrowUp: '↑', ArrowRight: '→', ArrowDown: '↓', ArrowLeft: '←' };

export class Keypad {
  readonly byKey = new Map<string, HTMLButtonElement>();
  readonly #byAction: HTMLButtonElement[] = [];

  constructor(act: (action: number) => void) {
    for (const [group, bindings] of Object.entries(KEYS)) {
      const buttons = bindings.map(([key, label, action]) => {
        const button = element('button', element('kbd', CAPS[key] ?? key.toUpperCase()), ` ${label}`);
        // Each has its key, so Tab need not pass through them all.
        Object.assign(button, { title: action, tabIndex: -1 });
        button.addEventListener('click', () => act(ACTION[action]));
        this.byKey.set(key, button);
        this.#byAction[ACTION[action]] = button;
        return button;
      });
      byId('keys').append(element('div', element('span', group), ...buttons));
    }
  }

  /** Dims the actions that would do nothing. They still take a step. */
  showMask(mask: Uint8Array): void {
    for (const [action, button] of this.#byAction.entries()) button.classList.toggle('idle', mask[action] === 0);
  }
}

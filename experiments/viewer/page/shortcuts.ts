/** Decides whether a key belongs to the control that has the focus, or to the game. */
import { byId } from './dom.ts';

const isTyped = (target: Element): boolean => target.matches('#seed, #episode');

/** A control that was reached by Tab keeps the keys that it has a use for. */
function needsKey(target: Element, key: string): boolean {
  if (target.matches('select')) return true;
  if (target.matches('[type=range]')) return key.startsWith('Arrow');
  return target.matches('button, input') && key === ' ';
}

/** `press` takes a key in lower case, or by its name, and returns whether it does anything. */
export function listenForKeys(press: (key: string) => boolean): void {
  // A control that was used with the mouse hands all its keys back.
  let isTabbing = false;
  const handBack = (): void => byId('stage').focus({ preventScroll: true });
  addEventListener('pointerdown', () => {
    isTabbing = false;
  });
  addEventListener('change', ({ target }) => {
    const field = target as HTMLElement;
    if (!isTabbing && isTyped(field)) field.blur();
  });
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as HTMLElement;
    isTabbing ||= key === 'Tab';
    if (ctrlKey || metaKey || altKey) return;
    if (key === 'Escape' || (key === 'Enter' && isTyped(target))) handBack();
    if (isTyped(target) || (isTabbing && needsKey(target, key))) return;
    if (!press(key.length === 1 ? key.toLowerCase() : key)) return;
    event.preventDefault();
    // Space would also press the button that was last clicked.
    if (!isTabbing) target.blur();
  });
}

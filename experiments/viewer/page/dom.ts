/** Text reaches the page only as text nodes, so that no name from a file can become markup. */

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
export const input = byId<HTMLInputElement>;
export const select = byId<HTMLSelectElement>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function write(id: string, text: string): void {
  byId(id).textContent = text;
}

/** Shows the element if there is any text for it. */
export function announce(id: string, text: string): void {
  write(id, text);
  byId(id).hidden = text === '';
}

/** A value that is not among `values` is shown as `otherwise`. */
export function offer(id: string, values: readonly string[], chosen: string, otherwise = chosen): void {
  const options = values.map((value) => new Option(value, value));
  if (!values.includes(chosen)) options.unshift(new Option(otherwise, chosen));
  select(id).replaceChildren(...options);
  select(id).value = chosen;
}

export const css = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;

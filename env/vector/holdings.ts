/** The memory that saved states take beside their live regions: visited chunks, and the options of episodes. */
import { measureJson } from '../../sim/input/json.ts';
import type { Config } from '../options.ts';
import type { Saved } from '../state/saved.ts';

/** Upper bounds on what options take once they are parsed. */
const BYTES_PER_LETTER = 8;
const BYTES_PER_CONTAINER = 100;

export function parsedBytes(text: string): number {
  const { length, containers } = measureJson(text);
  return BYTES_PER_LETTER * length + BYTES_PER_CONTAINER * containers;
}

/** The options in `config` that are not the very values of `base`. */
export const changesFrom = (base: Config, config: Config): Partial<Config> =>
  Object.fromEntries(
    Object.keys({ ...base, ...config })
      .map((name) => [name, config[name as keyof Config]] as const)
      .filter(([name, value]) => value !== base[name as keyof Config]),
  );

/** States share the chunks and the options that they have in common, so each of those is counted once. */
export class Holdings {
  bytes = 0;
  readonly #parts = new Map<object, { holders: number; bytes: number }>();

  /** `base` is the options of the env's constructor. Returns the function to call when the state is freed. */
  hold({ contents: { planet, config } }: Saved, base: Config): () => void {
    const parts: object[] = [...planet.store];
    for (const chunk of planet.store) this.#add(chunk, () => chunk.bytes);
    if (config !== base) {
      parts.push(config);
      this.#add(config, () => parsedBytes(JSON.stringify(changesFrom(base, config))));
    }
    return () => {
      for (const part of parts) this.#remove(part);
    };
  }

  #add(part: object, measure: () => number): void {
    const entry = this.#parts.get(part) ?? { holders: 0, bytes: measure() };
    this.#parts.set(part, entry);
    if (entry.holders++ === 0) this.bytes += entry.bytes;
  }

  #remove(part: object): void {
    const entry = this.#parts.get(part);
    if (!entry || --entry.holders > 0) return;
    this.bytes -= entry.bytes;
    this.#parts.delete(part);
  }
}

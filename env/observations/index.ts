import type { Config } from '../options.ts';
import { flatObserver } from './flat.ts';
import type { ObserverFactory } from './observer.ts';
import { pixelsObserver } from './pixels.ts';
import { textObserver } from './text.ts';
import { blocksObserver, packedObserver } from './window.ts';

export const OBSERVERS: Record<Config['observation'], ObserverFactory> = {
  blocks: blocksObserver,
  packed: packedObserver,
  flat: flatObserver,
  text: textObserver,
  pixels: pixelsObserver,
};

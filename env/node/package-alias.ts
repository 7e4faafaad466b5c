import { register } from 'node:module';
import { locate } from './locate.ts';

let registered = false;

/**
 * Makes `import ... from 'microplanet'` reach the running copy of the package, from a file anywhere on disk.
 * Beside a user's task file there may be another copy, with a registry of its own, or none: the Python wheel carries one.
 */
export function aliasPackage(): void {
  if (registered) return;
  registered = true;
  register(locate('#alias-hook'), { data: locate('microplanet') });
}

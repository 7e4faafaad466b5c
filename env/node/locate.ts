import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** The URL of a name in the `exports` or `imports` of package.json, which differ between npm's package and the wheel. */
export const locate = (name: string): string => pathToFileURL(createRequire(import.meta.url).resolve(name)).href;

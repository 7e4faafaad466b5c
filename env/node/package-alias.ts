import { register } from 'node:module';

let registered = false;

/**
 * Makes `import ... from 'microplanet'` reach the running copy of the package, from a file anywhere on disk.
 * Beside a user's task file there may be another copy, with a registry of its own, or none: the Python wheel carries one.
 */
export function aliasPackage(): void {
  if (registered) return;
  registered = true;
  // A package can import itself by name, but that leads to the build and never to the source.
  const target = new URL(import.meta.url).pathname.endsWith('.ts') ? '../../index.ts' : 'microplanet';
  const hook = `export const resolve = (specifier, context, next) => specifier === 'microplanet'
    ? next(${JSON.stringify(target)}, { ...context, parentURL: ${JSON.stringify(import.meta.url)} })
    : next(specifier, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

/** Node runs these hooks on a thread of their own, for `aliasPackage`. */
import type { InitializeHook, ResolveHook } from 'node:module';

let packageUrl: string;

export const initialize: InitializeHook<string> = (url) => {
  packageUrl = url;
};

export const resolve: ResolveHook = (specifier, context, next) =>
  next(specifier === 'microplanet' ? packageUrl : specifier, context);

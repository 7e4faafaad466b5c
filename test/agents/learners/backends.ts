import { withBackend } from '../../../agents/models/backend.ts';

export const HAS_NATIVE = await withBackend(undefined, ({ name }) => name === 'native');

/** Where the native backend does not load, `withBackend` has just said so. */
export const BACKENDS = HAS_NATIVE ? (['native', 'wasm'] as const) : (['wasm'] as const);

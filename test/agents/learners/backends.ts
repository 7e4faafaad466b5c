import { chooseBackend } from '../../../agents/models/backend.ts';

export const HAS_NATIVE = (await chooseBackend()).name === 'native';

/** Where the native backend does not load, `chooseBackend` has just said so. */
export const BACKENDS = HAS_NATIVE ? (['native', 'wasm'] as const) : (['wasm'] as const);

/** The entry point of `npm start`. */
import { runWithinAddressSpace } from './relaunch.ts';

await runWithinAddressSpace(() => import('./start.ts'));

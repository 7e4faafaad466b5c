// What a batch's threads run in tests, in place of the build. A worker does not inherit its parent's TypeScript loader.
import { register } from 'tsx/esm/api';

register();
await import('../env/vector/vector-worker.ts');

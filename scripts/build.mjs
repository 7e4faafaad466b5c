// Builds dist/, the viewer's page and the Python package's server: the kernels first, since the TypeScript imports them.
import { execSync } from 'node:child_process';
import './build-kernels.mjs';

execSync('npx tsc --noCheck', { stdio: 'inherit' });
await import('./bundle-server.mjs');
await import('./bundle-viewer.mjs');

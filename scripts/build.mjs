// Builds dist/: the kernels first, since the TypeScript imports them.
import { execSync } from 'node:child_process';
import './build-kernels.mjs';

execSync('npx tsc --noCheck', { stdio: 'inherit' });

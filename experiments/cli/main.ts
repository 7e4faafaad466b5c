#!/usr/bin/env node
import { runWithinAddressSpace } from './relaunch.ts';

await runWithinAddressSpace(async () => {
  const [{ COMMANDS }, { runProgram }] = await Promise.all([import('./commands.ts'), import('./program.ts')]);
  await runProgram(COMMANDS);
});

/**
 * Node reserves 10 GiB of address space for each WebAssembly memory unless it was started with a flag, which also makes
 * the kernels slower. So where address space is limited, and only there, a command runs again in a child that has it.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { addressSpaceQuota } from '../../env/node/quotas.ts';
import { surviveAsJob } from './signals.ts';

const FLAG = '--disable-wasm-trap-handler';
/** Tells the child that its channel leads to a launcher, and not to some program that forked the command. */
const MARK = 'MICROPLANET_RELAUNCHED';
const RELAYED = [
  'SIGINT',
  'SIGTERM',
  'SIGHUP',
  'SIGQUIT',
  'SIGUSR1',
  'SIGUSR2',
  'SIGALRM',
  'SIGXCPU',
  'SIGCONT',
] as const;

/** A launcher that is killed outright can relay nothing, so its child watches for that. */
function endWithLauncher(): void {
  delete process.env[MARK];
  const end = (): void => void process.kill(process.pid, 'SIGKILL');
  if (!process.connected) end();
  process.once('disconnect', end).channel?.unref();
}

/** Stands in for the child: it gets this process's input, output and signals, and this process ends as it does. */
async function relaunch(): Promise<void> {
  surviveAsJob();
  const relay = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of RELAYED) process.on(signal, relay);
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    // As a variable, the flag also reaches any Node process that the command starts.
    env: { ...process.env, [MARK]: '1', NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${FLAG}` },
  });
  const [code, signal] = await once(child, 'exit');
  for (const signal of RELAYED) process.off(signal, relay);
  process.exitCode = code ?? 1;
  if (signal) process.kill(process.pid, signal);
}

/** Calls `main`, here or in a child. Nothing that makes a WebAssembly memory may be imported before it. */
export async function runWithinAddressSpace(main: () => Promise<unknown>): Promise<void> {
  if (process.env[MARK]) endWithLauncher();
  const hasFlag = [...process.execArgv, process.env.NODE_OPTIONS ?? ''].some((flags) => flags.includes(FLAG));
  await (hasFlag || addressSpaceQuota() === Infinity ? main() : relaunch());
}

/** Loads the backends of TensorFlow.js, and undoes what that does to the process, as far as they allow. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { InputError, warnOnce } from '../../sim/input/errors.ts';

export interface Backend {
  name: 'native' | 'wasm';
  /** What TensorFlow.js calls it. */
  id: string;
  /** The version of the C library behind the native backend. It depends on how the addon was installed. */
  libtensorflow?: string;
}

const ADDON = '@tensorflow/tfjs-node';
const require = createRequire(import.meta.url);

/** Where the package is there but unbuilt, `npm install` and `npm rebuild` may skip its script, which `npm run` does not. */
function remedy(): string {
  const folder = require.resolve
    .paths(ADDON)
    ?.map((modules) => join(modules, ADDON))
    .find((path) => existsSync(path));
  return `to get it, run: ${folder ? `npm run install --prefix "${folder}"` : `npm install ${ADDON}`}`;
}

/** libtensorflow reads each of these once. */
const VARIABLES = {
  // These networks are too small to gain from threads, and the number of threads can change a sum's last bits.
  TF_NUM_INTRAOP_THREADS: '1',
  TF_NUM_INTEROP_THREADS: '1',
  // oneDNN's matrix product corrupts memory if a signal, such as Ctrl-C, arrives in the middle of it.
  TF_ENABLE_ONEDNN_OPTS: '0',
  TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL: '0',
  TF_CPP_MIN_LOG_LEVEL: '2',
};

async function useNative(): Promise<Backend> {
  const unset = Object.entries(VARIABLES).filter(([name]) => process.env[name] === undefined);
  Object.assign(process.env, Object.fromEntries(unset));
  try {
    require(ADDON);
    // tfjs-node calls these at every operation, and newer versions of Node deprecate or lack them.
    Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
    await tf.setBackend('tensorflow');
    // The first matrix product reads the last of the variables.
    tf.tidy(() => void tf.matMul(tf.ones([64, 64]), tf.ones([64, 64])));
  } finally {
    for (const [name] of unset) delete process.env[name];
  }
  const { binding } = tf.backend() as unknown as { binding: { TF_Version: string } };
  return { name: 'native', id: 'tensorflow', libtensorflow: binding.TF_Version };
}

async function useWasm(): Promise<Backend> {
  require('@tensorflow/tfjs-backend-wasm');
  // The backend's loader adds handlers that throw again, which would overrule the user's own.
  const events: NodeJS.EventEmitter = process;
  const listeners = () =>
    ['uncaughtException', 'unhandledRejection'].flatMap((event) =>
      events.listeners(event).map((listener) => ({ event, listener: listener as () => void })),
    );
  const before = listeners().map(({ listener }) => listener);
  await tf.setBackend('wasm');
  for (const { event, listener } of listeners()) if (!before.includes(listener)) events.off(event, listener);
  return { name: 'wasm', id: 'wasm' };
}

async function use(wanted?: Backend['name']): Promise<Backend> {
  if (wanted === 'wasm') return useWasm();
  try {
    return await useNative();
  } catch (cause) {
    const [reason] = (cause as Error).message.split('\n');
    if (wanted) throw new InputError(`backend: the native one does not load (${reason}); ${remedy()}`, { cause });
    warnOnce(`Using the wasm backend, as the native one does not load; ${remedy()}`);
    return useWasm();
  }
}

/** Calls may overlap, so the first notes the backend that was in use, and the last puts it back. */
let borrowers = 0;
let usersBackend: string | undefined;

/**
 * Calls `work` on the backend that is wanted, which by default is the native one if it loads. Afterwards the backend
 * from before is in use again. If there was none, it is wasm, on which trained policies play.
 */
export async function withBackend<Result>(
  wanted: Backend['name'] | undefined,
  work: (backend: Backend) => Result | Promise<Result>,
): Promise<Result> {
  if (borrowers++ === 0) usersBackend = tf.getBackend();
  try {
    return await work(await use(wanted));
  } finally {
    if (--borrowers === 0) await (usersBackend ? tf.setBackend(usersBackend) : useWasm());
  }
}

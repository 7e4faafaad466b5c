/** Chooses the backend of TensorFlow.js: the native one where it loads, and otherwise WebAssembly. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs';
import { InputError, warnOnce } from '../../sim/input/errors.ts';

export interface Backend {
  name: 'native' | 'wasm';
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

async function useNative(): Promise<Backend> {
  // These networks are too small to gain from threads, and the number of threads can change a sum's last bits.
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  process.env.TF_NUM_INTEROP_THREADS ??= '1';
  // oneDNN's matrix product corrupts memory if a signal, such as Ctrl-C, arrives in the middle of it.
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '0';
  process.env.TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL ??= '0';
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // tfjs-node calls these, which newer versions of Node deprecate or lack.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  require(ADDON);
  await tf.setBackend('tensorflow');
  const { binding } = tf.backend() as unknown as { binding: { TF_Version: string } };
  return { name: 'native', libtensorflow: binding.TF_Version };
}

async function useWasm(): Promise<Backend> {
  require('@tensorflow/tfjs-backend-wasm');
  await tf.setBackend('wasm');
  return { name: 'wasm' };
}

export async function chooseBackend(wanted?: Backend['name']): Promise<Backend> {
  if (wanted === 'wasm') return useWasm();
  try {
    return await useNative();
  } catch (cause) {
    const [reason] = (cause as Error).message.split('\n');
    if (wanted) throw new InputError(`backend: the native one does not load (${reason}); ${remedy()}`, { cause });
    warnOnce(`Using the wasm backend, as the faster native one does not load; ${remedy()}`);
    return useWasm();
  }
}

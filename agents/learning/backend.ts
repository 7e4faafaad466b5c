/** Chooses the backend of TensorFlow.js: the native one where it loads, and otherwise WebAssembly. */
import { createRequire } from 'node:module';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs';
import { InputError, warnOnce } from '../../sim/errors.ts';

export interface Backend {
  name: 'native' | 'wasm';
  /** Opens a TensorBoard log in a folder. Only the native backend can. */
  summaryWriter?(folder: string): { scalar(name: string, value: number, step: number): void; flush(): void };
}

const REMEDY = 'install @tensorflow/tfjs-node, or in a clone run "npm run build:tfjs-node"';
const require = createRequire(import.meta.url);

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
  const { node } = require('@tensorflow/tfjs-node');
  await tf.setBackend('tensorflow');
  return { name: 'native', summaryWriter: node.summaryFileWriter };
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
    if (wanted) throw new InputError(`backend: the native one does not load (${reason}); ${REMEDY}`, { cause });
    warnOnce(`Using the wasm backend, as the faster native one does not load; ${REMEDY}.`);
    return useWasm();
  }
}

import * as tf from '@tensorflow/tfjs-core';

/**
 * Calls `compute` on a backend that is loaded, then frees its tensors and puts back the backend that was in use.
 * `tidy` would search a result for tensors, one number at a time.
 */
export function withTensors<Result>(backend: string | undefined, compute: () => Result): Result {
  const before = tf.getBackend();
  const borrows = backend !== undefined && backend !== before;
  // A backend that is loaded takes over at once, though the call returns a promise.
  if (borrows) void tf.setBackend(backend);
  tf.engine().startScope();
  try {
    return compute();
  } finally {
    tf.engine().endScope();
    if (borrows) void tf.setBackend(before);
  }
}

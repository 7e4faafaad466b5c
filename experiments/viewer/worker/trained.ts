/** Plays a trained policy in the browser. One row at a time, the plainest backend of TensorFlow.js is fast enough. */
import '@tensorflow/tfjs-backend-cpu';
import { policyOf } from '../../../agents/models/trained.ts';
import type { TrainedPolicy } from '../../../agents/policy.ts';
import { POLICY_FILE } from '../messages.ts';

export const trainedPolicy = (file: Uint8Array): TrainedPolicy => policyOf(file, POLICY_FILE);

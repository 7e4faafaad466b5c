import { readFileSync } from 'node:fs';
import { decodePolicy } from '../../agents/models/policy-file.ts';
import { policyFileOf } from '../../agents/training/run-folder.ts';

export const readPolicyNote = (run: string) => decodePolicy(readFileSync(policyFileOf(run)), run).note;

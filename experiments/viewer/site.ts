/** The viewer as a set of static files: the built page, and what the command line chose. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { POLICY_FILE, type Start } from './messages.ts';

/** The contents of the viewer's files, by name. */
export type Site = ReadonlyMap<string, Uint8Array>;

/** The names that one site has and another may lack: the network, and scripts that are named by their contents. */
export const OPTIONAL_FILES = /^(policy\.safetensors|[\w-]+\.js)$/;

/** `policy` is the file of the agent `trained`. */
export function siteOf(start: Start, policy?: Uint8Array): Site {
  const built = join(createRequire(import.meta.url).resolve('microplanet/package.json'), '../dist/viewer');
  const files = readdirSync(built).map((name) => [name, readFileSync(join(built, name))] as const);
  const site = new Map<string, Uint8Array>(files).set('start.json', Buffer.from(JSON.stringify(start)));
  return policy ? site.set(POLICY_FILE, policy) : site;
}

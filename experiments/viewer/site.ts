/** The viewer as a set of static files: the built page, and what the command line chose. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { InputError } from '../../sim/errors.ts';
import { writeFile } from '../write-file.ts';
import { POLICY_FILE, type Start } from './messages.ts';

/** By file name. */
export type Site = ReadonlyMap<string, Uint8Array>;

/** `policy` is the file of the agent `trained`. */
export function siteOf(start: Start, policy?: Uint8Array): Site {
  const built = join(createRequire(import.meta.url).resolve('microplanet/package.json'), '../dist/viewer');
  const files = readdirSync(built).map((name) => [name, readFileSync(join(built, name))] as const);
  const site = new Map<string, Uint8Array>(files).set('start.json', Buffer.from(JSON.stringify(start)));
  return policy ? site.set(POLICY_FILE, policy) : site;
}

/** Replaces an earlier copy of the viewer, and no other files. */
export function writeSite(site: Site, folder: string): void {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const taken = has('start.json') && has('worker.js') ? undefined : [...site.keys()].find(has);
  if (taken) throw new InputError(`--out: ${folder} already has a file ${taken}; choose another folder`);
  for (const [name, contents] of site) writeFile(join(folder, name), contents);
}

import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { userProject } from '../user-project.ts';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

/** The fenced blocks of a page that are in one of these languages, as `ts|js`. */
export function samplesOf(page: string, languages: string): string[] {
  const fence = new RegExp(`^( *)\`\`\`(?:${languages})\n(.*?)^\\1\`\`\``, 'gms');
  return [...readFileSync(page, 'utf8').matchAll(fence)].map(([, , code]) => code);
}

/** A project with the RPG Maker game and the surface rule that the manual supposes its reader to have. */
export function readersFolder(): string {
  const folder = userProject();
  for (const name of ['Map001.json', 'MapInfos.json']) {
    cpSync(join('sim/rpg-maker/shipped', name), join(folder, 'MyGame/data', name));
  }
  cpSync('sim/terrain/presets/earth.rule.json', join(folder, 'overworld.json'));
  return folder;
}

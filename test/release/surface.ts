/** Lists the public names of the built package, one a line, by asking it as a user's tools would. */
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import yargs, { type CommandModule } from 'yargs';
import { requestSchema } from '../../bridge/protocol.ts';
import { getTask, listTasks } from '../../env/tasks/registry.ts';
import { COMMANDS } from '../../experiments/cli/commands.ts';
import { userProject } from '../user-project.ts';

const run = promisify(execFile);
const ENTRIES = {
  microplanet: 'index.ts',
  'microplanet/agents': 'agents/index.ts',
  'microplanet/bridge': 'bridge/index.ts',
};

function exportsOf(file: string) {
  return [...readFileSync(file, 'utf8').matchAll(/^export (type )?\{(.*?)\}/gms)].flatMap(([, allTypes, list]) =>
    [...list.matchAll(/(type )?(\w+)/g)].map(([, type, name]) => ({
      name,
      isType: Boolean(allTypes ?? type),
    })),
  );
}

/** The compiler spells the members out when it has to declare a constant of their type. */
export async function typeScriptNames() {
  const cwd = userProject();
  const exported = Object.entries(ENTRIES).flatMap(([entry, file]) =>
    exportsOf(file).map((item) => ({ entry, ...item })),
  );
  // The members of an error, an observation or a list are those of other libraries.
  const types = exported.filter(
    ({ name }) => /^[A-Z][a-z]/.test(name) && !/Error$|^Observation$|^BatchEpisodeOptions$/.test(name),
  );
  const source = [
    'type Named<T> = T extends object ? keyof { [K in keyof T as string extends K ? never : K]: 1 } : never;',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a template type
    'declare function members<T>(): `${Named<T> & string}`[];',
    ...types.map(({ entry, name }) => `export const ${name} = members<import('${entry}').${name}>();`),
  ];
  writeFileSync(join(cwd, 'members.ts'), source.join('\n'));
  const flags = '--strict --module nodenext --skipLibCheck --types node --declaration --emitDeclarationOnly';
  await run(resolve('node_modules/.bin/tsc'), [...flags.split(' '), 'members.ts'], { cwd });
  const declarations = readFileSync(join(cwd, 'members.d.ts'), 'utf8').matchAll(/const (\w+): (.*);/g);
  return [
    ...exported.map(({ entry, name, isType }) => `${isType ? 'type' : 'export'} ${entry} ${name}`),
    ...[...declarations].flatMap(([, name, union]) =>
      [...union.matchAll(/"(\w+)"/g)].map(([, member]) => `member ${name} ${member}`),
    ),
  ];
}

export async function commandNames(words: string[] = []): Promise<string[]> {
  const stdout = await yargs(words)
    .scriptName('microplanet')
    .command(COMMANDS as CommandModule[])
    .wrap(null)
    .getHelp();
  const command = ['microplanet', ...words].join(' ');
  const names = [...stdout.matchAll(/^ {2,6}(--?(?!-|help|version)[\w-]+)/gm)].map(
    ([, flag]) => `flag ${words.at(-1) ?? command} ${flag}`,
  );
  for (const [, word] of stdout.matchAll(new RegExp(`^  ${command} (\\w+)`, 'gm'))) {
    names.push(...(await commandNames([...words, word])));
  }
  return names;
}

export const wireNames = () =>
  requestSchema.options.flatMap(({ shape }) => Object.keys(shape).map((field) => `wire ${shape.type.value} ${field}`));

export const taskNames = () =>
  listTasks().flatMap((id) => [
    `task microplanet ${id}`,
    ...Object.keys(getTask(id).options ?? {}).map((option) => `option ${id} ${option}`),
  ]);

import type { CommandModule, InferredOptionTypes } from 'yargs';
import { z } from 'zod';
import { parseInput } from '../../sim/input/errors.ts';
import { PRESET_NAMES } from '../../sim/terrain/presets/index.ts';
import { forceFlag } from '../outputs.ts';
import { jsonFlag, print } from './shared.ts';

const file = { type: 'string', requiresArg: true } as const;
const flags = {
  preset: { choices: PRESET_NAMES, default: 'earth', describe: 'The kind of planet' },
  seed: { type: 'string', default: '0', describe: 'A non-negative integer of any size' },
  chunks: { type: 'number', default: 256, describe: 'The most chunks to count, spread evenly over the planet' },
  size: { type: 'number', describe: "Chunks a side, in place of the preset's" },
  height: { type: 'number', describe: "Blocks from floor to ceiling, in place of the preset's" },
  'surface-rule': { ...file, describe: 'A Minecraft data pack, as a folder or a zip, or one file with a rule' },
  noises: {
    ...file,
    implies: 'surface-rule',
    describe: "Noises to use before the rule's own: a pack, a folder or a file",
  },
  ores: { ...file, describe: "An ore table, in place of the preset's" },
  out: { ...file, describe: 'A folder for above.png, section.png and ores.png' },
  at: { type: 'number', nargs: 2, implies: 'out', describe: 'The x and z at the centre of the map and the section' },
  span: { type: 'number', implies: 'out', describe: 'Chunks across the map. The default is the whole planet' },
  ...forceFlag,
  ...jsonFlag,
} as const;

const countError = 'must be a whole number, 1 or more';
const count = z.int({ error: countError }).min(1, { error: countError });
const path = z.string({ error: 'give one path' }).min(1, { error: 'give one path' }).optional();
const coordinate = z.int32({ error: 'give x and z as whole numbers' });
const requestSchema = z.object({
  preset: z.enum(PRESET_NAMES),
  seed: z.string(),
  chunks: count,
  size: count.optional(),
  height: count.optional(),
  surfaceRule: path,
  noises: path,
  ores: path,
  out: path,
  force: z.boolean().optional(),
  at: z.tuple([coordinate, coordinate]).optional(),
  span: count.optional(),
});

const command: CommandModule<object, InferredOptionTypes<typeof flags>> = {
  command: 'generate',
  describe: "Count a planet's blocks and draw its maps",
  builder: (yargs) => yargs.options(flags),
  async handler(argv) {
    const request = parseInput(requestSchema, argv, 'options');
    const { describeReport, generate } = await import('../figures/world/generate.ts');
    const report = generate(request);
    print(argv, { preset: request.preset, seed: request.seed, ...report }, describeReport(report));
  },
};

export default command;

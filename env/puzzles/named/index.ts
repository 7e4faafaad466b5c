/** The puzzles that are shipped, which the option `puzzle` takes by name. Between them they have every module. */
import dryField from './dry_field.json' with { type: 'json' };
import firstPlug from './first_plug.json' with { type: 'json' };
import hotBath from './hot_bath.json' with { type: 'json' };
import iceAndFork from './ice_and_fork.json' with { type: 'json' };
import meltwater from './meltwater.json' with { type: 'json' };
import mindTheGap from './mind_the_gap.json' with { type: 'json' };
import quench from './quench.json' with { type: 'json' };
import sandTrap from './sand_trap.json' with { type: 'json' };
import steamWorks from './steam_works.json' with { type: 'json' };
import threePlugs from './three_plugs.json' with { type: 'json' };
import twoCaps from './two_caps.json' with { type: 'json' };
import underTheWall from './under_the_wall.json' with { type: 'json' };

const PUZZLES = [
  firstPlug,
  dryField,
  quench,
  twoCaps,
  meltwater,
  hotBath,
  mindTheGap,
  threePlugs,
  underTheWall,
  sandTrap,
  iceAndFork,
  steamWorks,
];

export const NAMED_PUZZLES = new Map<string, unknown>(PUZZLES.map((puzzle) => [puzzle.name, puzzle]));

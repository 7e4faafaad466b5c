/** Each handler imports what is heavy, so that the other commands start quickly. */
import audit from './audit.ts';
import bench from './bench.ts';
import evaluate from './eval.ts';
import generate from './generate.ts';
import map from './map.ts';
import mcp from './mcp.ts';
import puzzle from './puzzle.ts';
import replay from './replay.ts';
import report from './report.ts';
import run from './run.ts';
import serve from './serve.ts';
import sweep from './sweep.ts';
import tasks from './tasks.ts';
import train from './train.ts';
import transcripts from './transcripts.ts';
import view from './view.ts';

// biome-ignore format: one command a line
export const COMMANDS = [
  tasks,
  run,
  evaluate,
  train,
  sweep,
  report,
  replay,
  view,
  audit,
  serve,
  bench,
  generate,
  map,
  puzzle,
  mcp,
  transcripts,
];

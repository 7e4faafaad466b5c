/** The scripted expert's play, retold as calls of the tools: the very same steps, in as few calls as come easily. */

import { sceneOf } from '../../env/internal.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { AIM_FORWARD, AIM_UP, AIMS, DX, DZ } from '../../env/rules/geometry.ts';
import type { Pose } from '../../env/rules/paths.ts';
import experts from '../experts.ts';
import { CHAT_TOOLS, LIMITS, type ToolName } from './calls.ts';
import { envFor, type Problem, Session } from './session.ts';
import { type Destination, wayTo } from './walking.ts';

/** An action of the expert's, and the pose in which it took it. */
interface Move {
  readonly action: number;
  readonly pose: Pose;
  readonly trial: unknown;
}

interface ToolCall {
  readonly name: ToolName;
  readonly arguments: object;
}

/** A shorter walk is plainer as part of an `act`. */
const SHORTEST_WALK = 2;
/** A shorter pause likewise. */
const SHORTEST_WAIT = 3;

function playExpert(problem: Problem): Move[] {
  const env = envFor(problem);
  let [{ info }] = env.reset({ seed: problem.seed });
  const { bodies } = sceneOf(env);
  const players = bodies.map(({ index }) => experts(env, index));
  const moves: Move[] = [];
  while (!bodies[0].finished) {
    const actions = players.map((choose) => choose());
    const { x, y, z, facing } = bodies[0];
    moves.push({ action: actions[0], pose: { x, y, z, facing }, trial: info.trial });
    [{ info }] = env.step(actions);
  }
  env.close();
  return moves;
}

const isWalking = ({ action }: Move): boolean => action >= ACTION.north && action <= ACTION.swim_up;
const isWaiting = ({ action }: Move): boolean => action === ACTION.noop;

/** How many moves in a row, from `start`, pass a test. */
function runOf(moves: readonly Move[], start: number, test: (move: Move) => boolean): number {
  let end = start;
  while (end < moves.length && test(moves[end])) end++;
  return end - start;
}

/** The places that a walk may have been for, given the move that follows it: the cell worked on, or where it stands. */
function destinationsBefore(move: Move, name: string): Destination[] {
  const { x, y, z, facing } = move.pose;
  const stand: Destination = { x, z, aim: 'here' };
  if (isWalking(move) || isWaiting(move)) return [stand];
  const likeliest = /_ahead_below$|^scoop$|^drink$/.test(name) ? 1 : 0;
  const inReach = [likeliest, 1 - likeliest].map((aim) => ({
    x: x + AIM_FORWARD[aim] * DX[facing],
    y: y + AIM_UP[aim],
    z: z + AIM_FORWARD[aim] * DZ[facing],
    aim: AIMS[aim],
  }));
  return /_ahead/.test(name) ? [inReach[0], stand] : /_below$|_above$/.test(name) ? [stand] : [...inReach, stand];
}

/** A `go_to` for the longest start of `moves` that it would walk just as the expert did, over cells already seen. */
function findWalk({ senses, env }: Session, moves: readonly Move[]): ToolCall | undefined {
  const longest = Math.min(runOf(moves, 0, isWalking), moves.length - 1, LIMITS.walk);
  for (let steps = longest; steps >= SHORTEST_WALK; steps--) {
    for (const to of destinationsBefore(moves[steps], sceneOf(env).rules.actions[moves[steps].action].name)) {
      const way = wayTo(senses.map, moves[0].pose, to);
      if (way?.length !== steps || way.some(({ actions }, i) => actions[0] !== moves[i].action)) continue;
      const place = senses.inReplies(to.x, to.z);
      return { name: 'go_to', arguments: to.aim === 'here' ? place : { ...place, y: to.y, aim: to.aim } };
    }
  }
}

/** `moves` are those that are left of the present trial. */
function nextCall(session: Session, moves: readonly Move[]): ToolCall {
  const { rules, steps, maxSteps } = sceneOf(session.env);
  const pause = runOf(moves, 0, isWaiting);
  if (pause >= SHORTEST_WAIT || pause === moves.length) {
    // A model cannot know at which step the world will have done its part, so it waits for as long as that may take.
    return {
      name: 'wait',
      arguments: { steps: Math.min(LIMITS.wait, pause < moves.length ? pause : maxSteps - steps) },
    };
  }
  const walk = findWalk(session, moves);
  if (walk) return walk;
  const startsCall = (i: number): boolean =>
    (!isWalking(moves[i - 1]) && runOf(moves, i, isWalking) >= SHORTEST_WALK) ||
    runOf(moves, i, isWaiting) >= Math.min(SHORTEST_WAIT, moves.length - i);
  let count = 1;
  while (count < Math.min(moves.length, LIMITS.actions) && !startsCall(count)) count++;
  return { name: 'act', arguments: { actions: moves.slice(0, count).map(({ action }) => rules.actions[action].name) } };
}

export type Message =
  | { role: 'user'; content: string }
  | { role: 'assistant'; tool_calls: [{ id: string; type: 'function'; function: { name: string; arguments: string } }] }
  | { role: 'tool'; tool_call_id: string; content: string };

/** One line of the JSON Lines that fine-tuning takes. Every reply is one that the tools really gave. */
export function transcribe(problem: Problem) {
  const moves = playExpert(problem);
  const session = new Session(problem);
  const messages: Message[] = [{ role: 'user', content: session.opening() }];
  for (let calls = 1; !session.result.done; calls++) {
    const { steps } = session.result;
    const inTrial = runOf(moves, steps, ({ trial }) => trial === moves[steps].trial);
    const call = nextCall(session, moves.slice(steps, steps + inTrial));
    const [id, text] = [`call_${calls}`, JSON.stringify(call.arguments)];
    const reply = session.call(call.name, text);
    if (session.result.steps === steps)
      throw new Error(`the expert's ${call.name} ${text} took no step: ${reply.text}`);
    messages.push(
      { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: call.name, arguments: text } }] },
      { role: 'tool', tool_call_id: id, content: reply.text },
    );
  }
  const { success, steps } = session.result;
  session.env.close();
  return { ...problem, seed: String(problem.seed), success, steps, tools: CHAT_TOOLS, messages };
}

export type Transcript = ReturnType<typeof transcribe>;

/** What `microplanet.llm` asks of its Node process, which holds the episodes of all its `Tools`. */

import { Recorder } from '../../env/state/recording.ts';
import { InputError } from '../../sim/input/errors.ts';
import { CHAT_TOOLS } from './calls.ts';
import { PROBLEMS } from './problems.ts';
import { type Problem, Session } from './session.ts';

export type Request = { closed: number[] } & (
  | { op: 'catalogue' }
  | ({ op: 'open'; episode: number; record: boolean } & Problem)
  | { op: 'call'; episode: number; name: unknown; arguments: unknown }
  | { op: 'recording'; episode: number }
);

/** Gives a function that answers each request. Every request also lists the episodes that its sender is done with. */
export function requestHandler(): (request: Request) => object {
  const episodes = new Map<number, { session: Session; recorder?: Recorder }>();
  return (request) => {
    for (const episode of request.closed) {
      episodes.get(episode)?.session.env.close();
      episodes.delete(episode);
    }
    if (request.op === 'catalogue') return { tools: CHAT_TOOLS, problems: PROBLEMS };
    if (request.op === 'open') {
      const recorder = request.record ? new Recorder() : undefined;
      const session = new Session(request, recorder?.onStep);
      episodes.set(request.episode, { session, recorder });
      return { text: session.opening(), ...session.result };
    }
    const { session, recorder } = episodes.get(request.episode) ?? {};
    if (!session) throw new InputError('there is no episode; call reset() first');
    if (request.op === 'call') return { ...session.call(request.name, request.arguments), ...session.result };
    if (!recorder) throw new InputError('this episode was not recorded; make the Tools with record=True');
    return { recording: recorder.recording };
  };
}

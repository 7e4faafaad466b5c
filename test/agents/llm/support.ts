import { Session } from '../../../agents/llm/session.ts';
import type { Transcript } from '../../../agents/llm/transcripts.ts';
import type { StepListener } from '../../../agents/play.ts';

export const callsOf = ({ messages }: Transcript) =>
  messages.flatMap((message) => (message.role === 'assistant' ? message.tool_calls.map((call) => call.function) : []));

export const repliesOf = ({ messages }: Transcript): string[] =>
  messages.flatMap((message) => (message.role === 'tool' ? message.content : []));

/** Makes a transcript's calls in a new episode. */
export function sendBack(transcript: Transcript, onStep?: StepListener) {
  const session = new Session(transcript, onStep);
  session.opening();
  return { session, replies: callsOf(transcript).map((call) => session.call(call.name, call.arguments).text) };
}

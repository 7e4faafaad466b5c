/** The tools as a server of the Model Context Protocol, for one episode. */

import { McpServer } from '@modelcontextprotocol/server';
import { DEFINITIONS } from './calls.ts';
import type { Session } from './session.ts';

/** `afterCall` runs before each reply is sent. */
export function mcpServer(session: Session, version: string, afterCall: () => void): McpServer {
  const mcp = new McpServer(
    { name: 'microplanet', version },
    { instructions: `${session.prompt}\n\nBegin with look.`, capabilities: { prompts: {} } },
  );
  // The SDK's own check of arguments is passed by, so that a bad call gets the same message here as in Python.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({
    tools: DEFINITIONS.map(({ parameters, ...tool }) => ({ ...tool, inputSchema: parameters })),
  }));
  mcp.server.setRequestHandler('tools/call', ({ params }) => {
    const { text, isError } = session.call(params.name, params.arguments);
    afterCall();
    return { content: [{ type: 'text', text }], isError };
  });
  // Some hosts do not show a server's instructions to their model.
  mcp.registerPrompt('play', { description: 'The goal, the rules and the present view' }, () => ({
    messages: [{ role: 'user', content: { type: 'text', text: session.opening() } }],
  }));
  return mcp;
}

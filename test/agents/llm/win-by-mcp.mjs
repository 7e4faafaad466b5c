// Wins a puzzle with the protocol's own client, from the `microplanet` command that the arguments name.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'test', version: '0' });
await client.connect(
  new StdioClientTransport({ command, args: [...args, 'mcp', 'Puzzle-v0', '--puzzle', 'first_plug'] }),
);
await client.callTool({ name: 'act', arguments: { actions: ['dig_ahead_below'] } });
const { content } = await client.callTool({ name: 'wait', arguments: { steps: 50 } });
await client.close();
assert.match(content[0].text, /you won/);
console.log('an MCP client won first_plug');

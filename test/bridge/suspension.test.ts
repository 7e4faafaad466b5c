import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Router } from 'zeromq';

const TIMEOUT_SECONDS = 1.5;

test.runIf(process.platform !== 'win32')(
  'a client that is suspended for longer than its time-out goes on',
  async () => {
    const server = new Router({ linger: 0 });
    onTestFinished(() => server.close());
    await server.bind('tcp://127.0.0.1:*');
    const script = `import { connect } from './dist/bridge/client.js';
    (await connect('${server.lastEndpoint}', { timeout: ${TIMEOUT_SECONDS} })).close();`;
    const client = spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: 'inherit' });
    const exited = once(client, 'exit');
    const [peer, hello] = await server.receive();
    client.kill('SIGSTOP');
    await delay(1000 * TIMEOUT_SECONDS + 100);
    client.kill('SIGCONT');
    // A server that was suspended with it has yet to do the work.
    await delay(50);
    await server.send([peer, JSON.stringify({ id: JSON.parse(hello.toString()).id, tasks: [] })]);
    expect(await exited).toEqual([0, null]);
  },
);

/** Serves a site from memory, on loopback. No request reaches the disk. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { InputError } from '../../sim/input/errors.ts';
import type { Site } from './site.ts';

const LOOPBACK = '127.0.0.1';
/** Another site that points its own name at loopback must not read a recording. A forwarded port may have any number. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
};

export interface SiteServer {
  readonly url: string;
  close(): void;
}

/** Port 0 takes a free one. */
export async function serveSite(site: Site, port = 0): Promise<SiteServer> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new InputError(`--port: expected a whole number from 0 to 65535, not ${port}`);
  }
  const server = createServer(({ method, url = '', headers }, response) => {
    const name = url.split('?')[0].slice(1) || 'index.html';
    const contents = site.get(name);
    if (!OWN_HOST.test(headers.host ?? '')) return response.writeHead(403).end();
    if (method !== 'GET' && method !== 'HEAD') return response.writeHead(405, { allow: 'GET, HEAD' }).end();
    if (!contents) return response.writeHead(404).end();
    const type = TYPES[extname(name)] ?? 'text/plain';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    return response.end(contents);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: Error) => {
    throw new InputError(`--port: cannot listen on ${port} (${error.message}); choose another, or leave it out`);
  });
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.address}:${bound.port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

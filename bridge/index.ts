/** `microplanet/bridge`: apart from the main entry, so that importing an env loads no ZeroMQ. */
export { type Client, type ClientOptions, connect } from './client.ts';
export { ServerError } from './connection.ts';
export type { RemoteEnv, RemoteVectorEnv } from './remote-env.ts';
export { type Server, type ServerOptions, serve } from './server.ts';

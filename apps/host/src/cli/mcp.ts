import { setTimeout as delay } from 'node:timers/promises';
import { CLIENT_INFO_META_KEY, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { SaysoError } from '@sayso/protocol/errors';
import { isObject, type JsonObject } from '@sayso/protocol/json';
import { MAX_NAME_CHARACTERS } from '@sayso/protocol/limits';
import manifest from '../../../../package.json' with { type: 'json' };
import { HostLink } from '../mcp/host-link.ts';
import { refusalOf, resultOf, toolOf } from '../mcp/results.ts';

/** Inside the ten seconds that Codex allows a server to start. */
const LIST_WAIT_MS = 7000;
const PROGRESS_MS = 2000;
const MAX_TOOL_NAME = 200;

const ignore = (): undefined => undefined;

/** Reports every few seconds, which keeps a client from giving up while a person decides. */
function reportProgress({ mcpReq }: ServerContext): { report: () => void; stop: () => void } {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  const report = (): void => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const params = {
      progressToken,
      progress: ++progress,
      message: 'Waiting for approval or for the result.',
    };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(ignore);
  };
  const timer = setInterval(report, PROGRESS_MS).unref();
  return { report, stop: () => clearInterval(timer) };
}

function createServer(folder: string): McpServer {
  const mcp = new McpServer({ name: 'sayso', version: manifest.version });
  // The tools are the host's, and it checks their input, so they are not registered one by one.
  const { server } = mcp;
  server.registerCapabilities({ tools: { listChanged: true } });
  // Never on closing: a client would list again, and so ask someone who has just said no.
  const link = new HostLink(folder, () => void server.sendToolListChanged().catch(ignore));
  server.onclose = () => link.stop();

  const claimedName = ({ mcpReq }: ServerContext): string => {
    const envelope: unknown = mcpReq.envelope;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- clients from before 2026 name themselves only in `initialize`
    const initial = server.getClientVersion();
    const client = (isObject(envelope) ? envelope[CLIENT_INFO_META_KEY] : undefined) ?? initial;
    const name = isObject(client) && typeof client.name === 'string' ? client.name.trim() : '';
    return name.slice(0, MAX_NAME_CHARACTERS).replace(/\p{Surrogate}/gu, '') || 'MCP client';
  };

  server.setRequestHandler('tools/list', async (_request, context) => {
    const connection = link.open(claimedName(context));
    const listed = connection.admitted.then(() => connection.tools()).catch(() => []);
    const tools = await Promise.race([listed, delay(LIST_WAIT_MS, [], { ref: false })]);
    return { tools: tools.map(toolOf) };
  });

  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const { report, stop } = reportProgress(context);
    try {
      // The host would hang up on a name that no tool can have.
      if (params.name.length > MAX_TOOL_NAME) throw new SaysoError('not_found');
      const connection = link.open(claimedName(context));
      await connection.admitted;
      const input = (params.arguments ?? {}) as JsonObject;
      return resultOf(
        await connection.run(params.name, input, { signal: context.mcpReq.signal, onWaiting: report }),
      );
    } catch (error) {
      return refusalOf(error);
    } finally {
      stop();
    }
  });
  return mcp;
}

export function serveMcp(folder: string): void {
  serveStdio(() => createServer(folder));
}

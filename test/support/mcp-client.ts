import { Client, type ClientOptions } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { COMMAND, type Sayso } from './sayso.ts';

/** The official client, on the built `sayso mcp`. */
export async function mcpClient(sayso: Sayso, options?: ClientOptions): Promise<Client> {
  const client = new Client({ name: 'Test agent', version: '1' }, options);
  const env = { SAYSO_HOME: sayso.folder, XDG_RUNTIME_DIR: sayso.scratch };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [COMMAND, 'mcp'], env }));
  return client;
}

import { McpServer } from '@modelcontextprotocol/server'
import manifest from '../../../package.json' with { type: 'json' }
import type { Context } from './tool.ts'
import { TOOLS } from './tools.ts'

/** A server for one connection. */
export function createServer(context: Context): McpServer {
  const server = new McpServer({ name: 'ccg', version: manifest.version })
  for (const { name, about, input, run } of TOOLS) {
    server.registerTool(name, { description: about, inputSchema: input }, async (args) => ({
      content: [{ type: 'text', text: (await run(args, context)).join('\n') }],
    }))
  }
  return server
}

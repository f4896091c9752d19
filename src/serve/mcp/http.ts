import type { IncomingMessage, ServerResponse } from 'node:http'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler } from '@modelcontextprotocol/server'
import type { Workspace } from '../../config/load.ts'
import type { LiveMap } from '../live-map.ts'
import { serverFactory } from './server.ts'

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>

/** MCP over Streamable HTTP. It reads the body itself, and checks no token, Host or Origin: the caller must. */
export const mcpOverHttp = (workspace: Workspace, live: LiveMap): Handler =>
  toNodeHandler(createMcpHandler(serverFactory({ workspace, live })))

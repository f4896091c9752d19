import { once } from 'node:events'
import { PassThrough } from 'node:stream'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import type { MapOptions } from '../../codemap/open.ts'
import type { Workspace } from '../../config/load.ts'
import { liveMap } from '../live-map.ts'
import { serverFactory } from './server.ts'

/** Serves until the client closes our input. The map is not built until a tool asks for it. */
export async function mcpOverStdio(
  workspace: Workspace,
  options: MapOptions,
  onerror: (error: Error) => void,
): Promise<void> {
  const live = liveMap(workspace, options)
  // The SDK is not told that the input has ended, for it would drop the answers that are still owed.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }))
  serveStdio(serverFactory({ workspace, live }), { transport, onerror })
  await once(process.stdin, 'end')
  live.close()
}

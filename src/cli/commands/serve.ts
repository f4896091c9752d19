import { once } from 'node:events'
import { integer } from '../../config/setting.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { serve } from '../../serve/web/server.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { openWorkspace } from '../workspace.ts'

const PORT = integer(0, 65_535)

export async function run({ flag, option }: Invocation): Promise<ExitCode> {
  const given = option('port')
  const port = given === undefined ? undefined : PORT.parse(given)
  if (given !== undefined && port === undefined)
    throw new CcgError('usage', `--port: expected ${PORT.expected}, got "${given}".`)
  const served = await serve(await openWorkspace(), port)
  const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
  if (flag('json')) printJson(served)
  else {
    print(bold(served.url))
    say(dim(`MCP is at ${served.mcp}, with that token as a Bearer token.`), dim('Ctrl-C stops the server.'))
  }
  await stopped
  // Open pages and parses under way would keep the process alive.
  return process.exit(EXIT.pass)
}

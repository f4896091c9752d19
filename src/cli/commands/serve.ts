import { once } from 'node:events'
import { integer } from '../../config/setting.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { serve } from '../../serve/web/server.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { optionAs } from '../options.ts'
import { openWorkspace } from '../workspace.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const port = optionAs(invocation, 'port', integer(0, 65_535))
  const served = await serve(await openWorkspace(), port)
  const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
  if (invocation.flag('json')) printJson(served)
  else {
    print(bold(served.url))
    say(dim(`MCP is at ${served.mcp}, with that token as a Bearer token.`), dim('Ctrl-C stops the server.'))
  }
  await stopped
  // Open pages and parses under way would keep the process alive.
  return process.exit(EXIT.pass)
}

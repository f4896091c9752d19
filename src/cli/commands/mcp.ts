import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { mcpOverStdio } from '../../serve/mcp/stdio.ts'
import { say } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { openWorkspace } from '../workspace.ts'

export async function run({ args: [folder = '.'], flag }: Invocation): Promise<ExitCode> {
  if (!existsSync(folder)) throw new CcgError('usage', `${folder} does not exist.`)
  const workspace = await openWorkspace(openRepo(resolve(folder)))
  if (process.stdin.isTTY) say('Waiting for an MCP client on stdin. To register it with one, see: ccg mcp --help')
  await mcpOverStdio(workspace, { ignoreSkip: flag('ignore-skip') }, ({ message }) => warn(message))
  return EXIT.pass
}

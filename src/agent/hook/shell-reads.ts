// Codex has no tool for reading: it prints files with the shell.
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { FileSpan } from '../../records/agent.ts'
import { commandsIn } from '../guard/shell.ts'
import type { HookCall } from './event.ts'
import { pathFromRoot } from './locate.ts'

const PRINTERS = ['cat', 'sed', 'head', 'tail', 'nl']

/** The files that a shell command printed. */
export function filesPrinted({ event, repo }: HookCall, script: string): FileSpan[] {
  return commandsIn(script, event.cwd).flatMap(({ name, args, cwd }) => {
    if (!PRINTERS.includes(name) || (name === 'sed' && !args.includes('-n'))) return []
    const [, first, last = first] = args.map((arg) => /^(\d+)(?:,(\d+))?p$/.exec(arg)).find(Boolean) ?? []
    const range: Pick<FileSpan, 'lines'> = first ? { lines: [[Number(first), Number(last)]] } : {}
    return args
      .filter((arg) => isFile(resolve(cwd, arg)))
      .map((arg) => ({ path: pathFromRoot(repo, cwd, arg), ...range }))
  })
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

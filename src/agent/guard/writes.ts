import { existsSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { readGitCall } from './git.ts'
import type { SimpleCommand } from './shell.ts'

const CHANGES_OPERANDS = 'rm rmdir unlink shred trash mv tee touch truncate chmod chown sponge ed ex vi vim'.split(' ')
const CHANGES_LAST = ['cp', 'ln', 'install', 'rsync']

/** The absolute paths, maybe patterns, that a command changes, as far as redirections and common tools show. */
export const writtenPaths = (command: SimpleCommand): string[] =>
  [...command.outputs, ...changedOperands(command)]
    .filter((path) => path !== '/dev/null')
    .map((path) => resolve(command.cwd, path))

function changedOperands(command: SimpleCommand): string[] {
  const { name, args, cwd } = command
  const operands = operandsOf(args)
  if (name === 'mv') return [...operands.slice(0, -1), ...destinations(cwd, operands)]
  if (name === 'chmod' || name === 'chown') return args.filter((arg) => !/^-[Rvfch-]/.test(arg)).slice(1)
  if (CHANGES_OPERANDS.includes(name)) return operands
  if (CHANGES_LAST.includes(name)) return destinations(cwd, operands)
  if (name === 'dd') return args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? [])
  if (name === 'sed' || name === 'perl') {
    return args.some((arg) => /^(-[nEprsz0]*i|--in-place)/.test(arg)) ? operands.slice(1) : []
  }
  if (name === 'find') {
    // Without a test on names, it takes everything. With one, only a search inside our own folders is suspect.
    const narrowed = args.some((arg) => /^-i?(name|path|regex)$/.test(arg))
    const starts = args.slice(0, Math.max(args.findIndex(isOption), 0))
    return args.includes('-delete') || args.includes('rm') ? starts.map((at) => (narrowed ? join(at, '_') : at)) : []
  }
  if (name !== 'git') return []
  const call = readGitCall(command)
  const changes = ['rm', 'mv'].includes(call.subcommand) && !call.args.includes('--cached')
  return changes ? changedOperands({ ...call, name: call.subcommand, env: {}, outputs: [] }).map(from(call.cwd)) : []
}

const isOption = (arg: string): boolean => arg.startsWith('-')
const operandsOf = (args: string[]): string[] => args.filter((arg) => arg !== '' && !isOption(arg))
const from = (cwd: string) => (path: string) => resolve(cwd, path)

function destinations(cwd: string, operands: string[]): string[] {
  const target = resolve(cwd, operands.at(-1) ?? '')
  const isFolder = existsSync(target) && statSync(target).isDirectory()
  return isFolder ? operands.slice(0, -1).map((source) => join(target, basename(source))) : [target]
}

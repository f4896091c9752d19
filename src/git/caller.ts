// Git tells a merge driver neither the command nor its options, so they are read from the process table.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

export interface GitCaller {
  command: string
  args: string[]
  /** False when the words were split at spaces, as `ps` gives them. */
  exact: boolean
}

interface Process {
  parent: number
  words: string[]
  exact: boolean
}

// Enough for git, a shell, the shim and its subshell, or for a launcher such as npx.
const MOST_ANCESTORS = 6
const GLOBAL_OPTIONS_WITH_VALUE = ['-c', '-C', '--git-dir', '--work-tree', '--namespace', '--config-env']

/** The git command above this process: `none` when there is no such thing, `unknown` when the system will not say. */
export function findGitCaller(
  read: (pid: number) => Process | undefined = existsSync('/proc/self/stat') ? fromProc : fromPs,
): GitCaller | 'none' | 'unknown' {
  let pid = process.ppid
  for (let step = 0; step < MOST_ANCESTORS && pid > 0; step++) {
    const ancestor = read(pid)
    if (!ancestor) return 'unknown'
    const caller = asGit(ancestor)
    if (caller) return caller
    pid = ancestor.parent
  }
  return 'none'
}

/** One process as `ps` has it: the only way on macOS. */
export function fromPs(pid: number): Process | undefined {
  const { stdout } = spawnSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', `${pid}`], { encoding: 'utf8' })
  const [, parent, line] = /^\s*(\d+) +(.*\S)/s.exec(stdout ?? '') ?? []
  if (!line) return undefined
  // A client's own git may lie in a folder with spaces in its name.
  const words = line.replace(/^\/(?:(?! [/-]).)*\/(?=git )/, '').split(/\s+/)
  return { parent: Number(parent), words, exact: false }
}

function fromProc(pid: number): Process | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    const parent = Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2])
    return { parent, words: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(0, -1), exact: true }
  } catch {
    return undefined
  }
}

function asGit({ words: [program = '', ...args], exact }: Process): GitCaller | undefined {
  const match = /(?:^|\/)git(?:-([a-z-]+))?$/.exec(program)
  if (!match) return undefined
  if (match[1]) return { command: match[1], args, exact }
  while (args[0]?.startsWith('-')) args.splice(0, GLOBAL_OPTIONS_WITH_VALUE.includes(args[0]) ? 2 : 1)
  return { command: args.shift() ?? '', args, exact }
}

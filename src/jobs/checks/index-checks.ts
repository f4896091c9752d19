// Checks of names and modes, which the index knows better than the file system does.
import { join } from 'node:path'
import { indexEntries } from '../../git/index-entries.ts'
import { shellQuote } from '../../text.ts'
import type { HookCall } from '../job.ts'
import type { Step } from '../plan.ts'
import { readVersion } from '../worktree/version.ts'

const EXECUTABLE = '100755'
// `#![…]` opens a Rust file.
const SHEBANG = /^#!(?!\[)/

export function caseCollision({ repo }: HookCall, { files }: Step): string[] {
  const folded = (name: string): string => name.normalize().toLowerCase()
  const spellings = new Map<string, Set<string>>()
  for (const name of indexEntries(repo).flatMap(({ path }) => withFolders(path))) {
    spellings.set(folded(name), (spellings.get(folded(name)) ?? new Set<string>()).add(name))
  }
  const involved = new Set(files.flatMap(withFolders).map((name) => spellings.get(folded(name))))
  return [...involved].flatMap((names) =>
    names && names.size > 1 ? `${[...names].join(' and ')} are the same name on macOS and Windows` : [],
  )
}

export function shebang({ repo }: HookCall, { files }: Step): string[] {
  const modes = new Map(indexEntries(repo).map(({ path, mode }) => [path, mode]))
  return files.flatMap((path) => {
    const bytes = readVersion(join(repo.root, path))?.bytes
    if (!bytes || bytes.includes(0)) return []
    const executable = modes.get(path) === EXECUTABLE
    if (executable === SHEBANG.test(bytes.toString('latin1', 0, 3))) return []
    const [problem, sign] = executable
      ? ['is executable but has no #! line', '-']
      : ['has a #! line but is not executable', '+']
    const word = shellQuote(path.replace(/^-/, './-'))
    return `${path} ${problem}: chmod ${sign}x ${word} && git add --chmod=${sign}x ${word}`
  })
}

const withFolders = (path: string): string[] =>
  path.split('/').map((_, depth, names) => names.slice(0, depth + 1).join('/'))

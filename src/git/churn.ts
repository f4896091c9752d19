import { type GitPlace, splitNul, tryGit } from './run.ts'

/** How many of HEAD's last commits touched each file. */
export function recentlyChanged(place: GitPlace, commits: number): Map<string, number> {
  const ids = tryGit(place, ['rev-list', '--no-merges', `--max-count=${commits}`, 'HEAD', '--']) ?? ''
  const names = tryGit(place, ['diff-tree', '--stdin', '-r', '-z', '--root', '--no-commit-id', '--name-only'], {
    input: `${ids}\n`,
  })
  const counts = new Map<string, number>()
  for (const path of splitNul(names ?? '')) counts.set(path, (counts.get(path) ?? 0) + 1)
  return counts
}

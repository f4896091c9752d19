// Who the two sides are. Git before 2.44 does not tell a driver, and the index never does.
import { join } from 'node:path'
import { readText } from '../files.ts'
import type { GitCaller } from '../git/caller.ts'
import type { Three } from '../git/line-merge.ts'
import { operationUnderWay } from '../git/operation.ts'
import type { Repo } from '../git/repo.ts'
import { tryGit } from '../git/run.ts'
import { type Conflict, MAX_FILE_MB } from './conflict.ts'

export type Parties = Pick<Conflict, 'labels' | 'incoming'>

const UNNAMED: Three<string> = { base: 'base', ours: 'HEAD', theirs: 'theirs' }
const STASH: Three<string> = { base: 'Stash base', ours: 'Updated upstream', theirs: 'Stashed changes' }
const HEADS = { merge: 'MERGE_HEAD', rebase: 'REBASE_HEAD', 'cherry-pick': 'CHERRY_PICK_HEAD', revert: 'REVERT_HEAD' }

/** The commits that `git merge` is merging, each with the name it was given. Its drivers and hooks inherit them. */
export const mergedHeads = ({ env }: Repo): [commit: string, name: string][] =>
  Object.entries(env).flatMap(([key, name = '']) => (/^GITHEAD_[0-9a-f]+$/.test(key) ? [[key.slice(8), name]] : []))

/** The sides while git is still merging, as git would label them. */
export function partiesInDriver(repo: Repo, caller: GitCaller | string): Parties {
  const { command, args } = typeof caller === 'string' ? { command: 'merge', args: [] } : caller
  const lines = (...path: string[]): string[] =>
    readText(join(repo.gitDir, ...path))
      ?.trim()
      .split('\n') ?? []
  const commitIn = (line?: string): string | undefined => /^\w+ (?:-[cC] )?([0-9a-f]{4,})\b/.exec(line ?? '')?.[1]
  switch (command) {
    case 'merge': {
      const [incoming, theirs = UNNAMED.theirs] = mergedHeads(repo)[0] ?? []
      return { labels: { ...UNNAMED, theirs }, incoming }
    }
    case 'rebase':
      return applying(repo, command, commitIn(lines('rebase-merge', 'done').at(-1)))
    case 'cherry-pick':
    case 'revert':
      return applying(
        repo,
        command,
        commitIn(lines('sequencer', 'todo')[0]) ?? args.findLast((word) => word[0] !== '-'),
      )
    case 'stash':
      return { labels: STASH }
    default:
      return { labels: command === 'checkout' || command === 'restore' ? { ...UNNAMED, ours: 'ours' } : UNNAMED }
  }
}

/** The sides once git has stopped on a conflict. */
export function partiesAtStop(repo: Repo): Parties {
  const operation = operationUnderWay(repo)
  if (operation !== 'merge') return applying(repo, operation, operation && HEADS[operation])
  const incoming = readText(join(repo.gitDir, HEADS.merge))?.split('\n')[0]
  const name = /^Merge [\w -]*'([^'\n]+)'/.exec(readText(join(repo.gitDir, 'MERGE_MSG')) ?? '')?.[1]
  return { labels: { ...UNNAMED, theirs: name ?? incoming?.slice(0, 7) ?? UNNAMED.theirs }, incoming }
}

/** Puts the real names on markers that the shim had to draw without them. */
export function relabel(marked: Buffer, { labels, markerSize, versions }: Conflict): Buffer {
  // Better labels are not worth four more copies of a huge file.
  if (marked.length > 2 * MAX_FILE_MB * 2 ** 20) return marked
  const sides = { '<': 'ours', '|': 'base', '>': 'theirs' } as const
  const placeholder = RegExp(`^([<|>])\\1{${markerSize - 1}} (?:HEAD|theirs|base|[0-9a-f]{7})$`, 'gm')
  const content = new Set(
    [versions.ours, versions.theirs].flatMap((bytes) => bytes.toString('latin1').match(placeholder) ?? []),
  )
  const text = marked
    .toString('latin1')
    .replace(placeholder, (line, sign: keyof typeof sides) =>
      content.has(line) ? line : Buffer.from(`${sign.repeat(markerSize)} ${labels[sides[sign]]}`).toString('latin1'),
    )
  return Buffer.from(text, 'latin1')
}

function applying(repo: Repo, command: string | undefined, revision: string | undefined): Parties {
  const format = ['-1', '--no-commit-header', '--format=%H%n%h (%s)', '--end-of-options']
  const [incoming, commit] = (revision && tryGit(repo, ['rev-list', ...format, revision, '--'])?.split('\n')) || []
  if (!commit) return { labels: UNNAMED }
  const parent = `parent of ${commit}`
  const [base, theirs] = command === 'revert' ? [commit, parent] : [parent, commit]
  return { labels: { base, ours: 'HEAD', theirs }, incoming }
}

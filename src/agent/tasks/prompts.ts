// Which request produced which change.
import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../../errors.ts'
import { resolveCommit, resolveRevision } from '../../git/objects.ts'
import type { Repo } from '../../git/repo.ts'
import { git, splitNul } from '../../git/run.ts'
import { readLedger } from '../../ledger/ledger.ts'
import { type RecordedRequest, recordedRequests } from '../../ledger/requests.ts'
import { isAtOrUnder } from '../../paths.ts'
import type { AgentName, FileSpan } from '../../records/agent.ts'
import { isFollowUp } from './hooks/phrases.ts'
import { TASKS_FOLDER } from './task.ts'

export interface LinkedFile extends FileSpan {
  /** `exact`: an edit tool reported it under this request. `inferred`: it changed while the request was worked on. */
  link: 'exact' | 'inferred'
  /** Always inferred: the first commit since then that changes the file. Absent while there is none. */
  commit?: { id: string; subject: string; link: 'inferred' }
}

export interface LinkedRequest {
  id: string
  ts: string
  agent: AgentName
  session: string
  /** Redacted. */
  text: string
  /** When it only says "approve" or "go on": the request that it follows. */
  follows?: string
  files: LinkedFile[]
}

export interface PromptsQuery {
  /** A file or folder, from the root. */
  path?: string
  /** Only what is uncommitted, or in a commit that this revision lacks. */
  base?: string
  limit?: number
}

interface Commit {
  id: string
  subject: string
  time: number
  paths: string[]
}

// The end of a turn is on record only under the supervisor, so a request is taken to last this long past its last event.
const AFTERGLOW_MS = 5 * 60_000
const MOST_REQUESTS = 5000

/** The latest requests that changed something, newest first. */
export function linkRequests(repo: Repo, { path = '', base, limit = 20 }: PromptsQuery = {}): LinkedRequest[] {
  const known = base === undefined ? undefined : resolveCommit(repo, base)
  if (base !== undefined && !known) throw new CcgError('usage', `The base, ${base}, is no commit in this clone.`)
  const requests = readLedger(repo, (ledger) => recordedRequests(ledger, MOST_REQUESTS))
  const [oldest] = requests
  if (!oldest) return []
  const commits = commitsSince(repo, oldest.prompt.ts)
  const fresh = known && new Set(commitsSince(repo, oldest.prompt.ts, `^${known}`).map(({ id }) => id))
  const dirty = uncommitted(repo)
  const commitsOf = new Map<string, Commit[]>()
  for (const commit of commits) {
    for (const file of commit.paths) if (!commitsOf.get(file)?.push(commit)) commitsOf.set(file, [commit])
  }
  // What an edit tool reported, and the commit that took it in, is explained: no other request is blamed for it.
  const explained = new Set<string>()
  const exact = requests.map((request) => exactFiles(request, commitsOf, explained))

  const isWanted = (file: LinkedFile): boolean =>
    isAtOrUnder(path, file.path) &&
    !file.path.startsWith(`${TASKS_FOLDER}/`) &&
    (!fresh || (file.commit ? fresh.has(file.commit.id) : dirty.has(file.path)))
  const lastAsked = new Map<string, string>()
  const linked = requests.map(({ prompt: { id, ts, agent, session, text }, lastTs }, at) => {
    const follows = isFollowUp(text) ? lastAsked.get(session) : undefined
    lastAsked.set(session, follows ?? text)
    const next = requests[at + 1]?.prompt.ts
    const end = Math.min(Date.parse(lastTs) + AFTERGLOW_MS, next ? Date.parse(next) : Number.POSITIVE_INFINITY)
    const start = Date.parse(ts)
    const during = (time: number): boolean => time >= start && time < end
    const inferred = [
      ...commits
        .filter(({ time }) => during(time))
        .flatMap((commit) => commit.paths.map((file) => inferredFile(file, commit))),
      ...[...dirty].flatMap(([file, time]) => (during(time) ? inferredFile(file) : [])),
    ].filter((file) => !explained.has(keyOf(file)))
    return { id, ts, agent, session, text, follows, files: [...(exact[at] ?? []), ...inferred].filter(isWanted) }
  })
  return linked
    .filter(({ files }) => files.length > 0)
    .toReversed()
    .slice(0, limit)
}

const keyOf = ({ path, commit }: LinkedFile): string => `${commit?.id} ${path}`

const commitLink = (commit?: Commit): Pick<LinkedFile, 'commit'> =>
  commit ? { commit: { id: commit.id, subject: commit.subject, link: 'inferred' } } : {}

const inferredFile = (path: string, commit?: Commit): LinkedFile => ({ path, link: 'inferred', ...commitLink(commit) })

function exactFiles(
  { edits }: RecordedRequest,
  commitsOf: Map<string, Commit[]>,
  explained: Set<string>,
): LinkedFile[] {
  const files = new Map<string, LinkedFile>()
  for (const { ts, files: spans } of edits) {
    for (const { path, lines = [] } of spans) {
      const commit = commitsOf.get(path)?.find(({ time }) => time >= Date.parse(ts))
      const file: LinkedFile = { path, link: 'exact', ...commitLink(commit) }
      const all = [...(files.get(keyOf(file))?.lines ?? []), ...lines]
      files.set(keyOf(file), { ...file, ...(all.length > 0 && { lines: all }) })
      explained.add(keyOf(file))
    }
  }
  return [...files.values()]
}

// By the author's time, which a rebase keeps. Git has whole seconds, so each commit counts from the end of its own.
function commitsSince(repo: Repo, ts: string, ...excluded: string[]): Commit[] {
  if (!resolveRevision(repo, 'HEAD')) return []
  const format = ['--format=%x01%H %at %s', '--name-only', '--no-renames', '--no-merges', '--no-show-signature', '-z']
  const since = `--max-age=${Math.floor(Date.parse(ts) / 1000)}`
  return git(repo, ['log', '--root', '--reverse', ...format, since, 'HEAD', ...excluded, '--'])
    .split('\x01')
    .slice(1)
    .map((entry) => {
      const [header = '', ...paths] = splitNul(entry.replace('\0\n', '\0'))
      const [id = '', seconds, ...words] = header.split(' ')
      return { id, subject: words.join(' '), time: Number(seconds) * 1000 + 999, paths }
    })
    .sort((a, b) => a.time - b.time)
}

/** Each uncommitted path, with the time of its last change; 0 for a deleted file. */
function uncommitted(repo: Repo): Map<string, number> {
  const entries = splitNul(git(repo, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']))
  const timeOf = (path: string): number => lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0
  return new Map(entries.map((entry) => [entry.slice(3), timeOf(entry.slice(3))]))
}

import type { FileFacts } from '../../../codemap/facts.ts'
import type { PartialMap } from '../../../codemap/lazy.ts'
import { openLazyMap } from '../../../codemap/lazy.ts'
import { uniqueBy } from '../../../collections.ts'
import type { Workspace } from '../../../config/load.ts'
import { decode } from '../../../files.ts'
import type { FileDiff } from '../../../git/diff.ts'
import { type Change, readObjects } from '../../../git/objects.ts'
import { runGit, splitNul } from '../../../git/run.ts'
import type { Finding } from '../../../records/finding.ts'
import { preferQuickStart } from '../../../syntax/parser.ts'
import type { Breakage, Check, Inquiry, Versions } from './breakage.ts'
import { staleCalls } from './calls.ts'
import { orphanedUses } from './definitions.ts'
import { breakageFinding } from './findings.ts'
import { brokenImports } from './imports.ts'

const CHECKS = { 'broken-import': [brokenImports, orphanedUses], 'stale-call': [staleCalls] } satisfies Record<
  string,
  Check[]
>
type CheckName = keyof typeof CHECKS

export interface Question extends Change {
  files: FileDiff[]
  /** The files among them that may have taken something away. */
  suspects: FileDiff[]
  /** All of them, unless given. */
  checks?: CheckName[]
  /** Reported under this rule instead of their own. */
  rule?: string
  deadline: number
}

/** What a change breaks in files that depend on it. When time runs out, what was found so far is not `complete`. */
export async function findBreakage(
  workspace: Workspace,
  question: Question,
): Promise<{ findings: Finding[]; complete: boolean }> {
  preferQuickStart()
  const inquiry = await openInquiry(workspace, question)
  if (!inquiry) return { findings: [], complete: false }
  const found = new Map<string, Breakage>()
  let complete = true
  for (const check of question.checks?.flatMap((name) => CHECKS[name]) ?? Object.values(CHECKS).flat()) {
    const answers = await check(inquiry)
    complete &&= answers !== undefined
    for (const one of answers ?? []) {
      const key = `${one.path}:${one.line}:${one.name}`
      if (!found.has(key)) found.set(key, one)
    }
  }
  const paths = [...new Set([...found.values()].map(({ path }) => path))]
  const blobs = readObjects(
    workspace.repo,
    paths.map((path) => `${question.tree}:${path}`),
  )
  const texts = new Map(paths.map((path, at) => [path, decode(blobs[at] ?? Buffer.alloc(0))]))
  const findings = [...found.values()].flatMap((one) =>
    breakageFinding({ ...one, text: texts.get(one.path) ?? '' }, question.rule),
  )
  return { findings: uniqueBy(findings, ({ id }) => id), complete }
}

async function openInquiry(
  workspace: Workspace,
  { base, tree, files, suspects, deadline }: Question,
): Promise<Inquiry | undefined> {
  const [before, after] = [openLazyMap(workspace, base, { deadline }), openLazyMap(workspace, tree, { deadline })]
  const untracked = nowIgnored(workspace, suspects)
  const due = suspects.filter(({ path }) => !untracked.includes(path))
  const offerOf = (map: PartialMap, path: string): { facts?: FileFacts; names: string[] } => ({
    facts: map.file(path),
    names: map.file(path) ? map.exportsOf(path).names : [],
  })
  const olds = await before.ask((map) => due.map(({ path, oldPath }) => offerOf(map, oldPath ?? path)))
  const news = olds && (await after.ask((map) => due.map(({ path }) => offerOf(map, path))))
  if (!olds || !news) return undefined
  const changed = due.flatMap((file, at): Versions[] => {
    const [old, now] = [olds[at], news[at]]
    // A file that is there but no longer mapped has lost nothing.
    if (!old?.facts || (file.blob && !now?.facts)) return []
    const lostExports = old.names.filter((name) => !now?.names.includes(name))
    return [{ file, oldPath: file.oldPath ?? file.path, old: old.facts, now: now?.facts, lostExports }]
  })
  return { before, after, changed, files }
}

/** A deleted file that git now ignores is built or written by each user, and is there when the code runs. */
function nowIgnored({ repo }: Workspace, files: FileDiff[]): string[] {
  const input = files.map(({ status, path }) => (status === 'deleted' ? `${path}\0` : '')).join('')
  if (!input) return []
  const options = { input, env: { GIT_LITERAL_PATHSPECS: undefined } }
  return splitNul(runGit(repo, ['check-ignore', '--no-index', '--stdin', '-z'], options).stdout.toString())
}

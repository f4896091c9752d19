// Conflicts that git cannot see: each side works alone, and the lines merge, but the result does not work.
import { uniqueBy } from '../collections.ts'
import type { Workspace } from '../config/load.ts'
import { messageOf } from '../errors.ts'
import { type FileDiff, listDiff } from '../git/diff.ts'
import { tryGit } from '../git/run.ts'
import { bySeverity, type Finding } from '../records/finding.ts'
import type { Semantic } from '../records/merge.ts'
import { type Budget, OUT_OF_TIME, startBudget } from '../review/collateral/budget.ts'
import { addedLines, readEdits, sourceFiles } from '../review/collateral/edits.ts'
import { namesAtRisk, namesDefined } from '../review/collateral/lexical/outline.ts'
import { readDismissals } from '../review/dismissals.ts'
import { crossedChanges } from './semantic/crossed.ts'
import { RULE, type Side } from './semantic/inquiry.ts'
import { twinDefinitions } from './semantic/twins.ts'

/** What is wrong with `tree`, the merge of these parents, and with neither parent alone. */
export const findSemanticConflicts = (
  workspace: Workspace,
  parents: string[],
  tree: string,
): Promise<Semantic | undefined> =>
  // A parser that gives up must not leave a merge half done.
  search(workspace, parents, tree).catch((error) => ({ conflicts: [], unchecked: messageOf(error) }))

async function search(workspace: Workspace, parents: string[], tree: string): Promise<Semantic | undefined> {
  const { repo, settings } = workspace
  if (settings.get('CCG_RULES_OFF').includes(RULE)) return undefined
  const fork = tryGit(repo, ['merge-base', '--octopus', ...parents])
  if (!fork) return undefined
  const budget = startBudget(settings)
  const diffs: FileDiff[][] = []
  for (const commit of parents) diffs.push(await listDiff(repo, { base: fork, tree: commit }))
  if (diffs.filter((files) => sourceFiles(files).length > 0).length < 2) return undefined
  const sides: Side[] = []
  for (const [at, commit] of parents.entries()) sides.push(await readSide(workspace, commit, diffs[at] ?? [], budget))

  const merge = { fork, tree, sides, deadline: budget.deadline }
  const answers = [await crossedChanges(workspace, merge), await twinDefinitions(workspace, merge)]
  const conflicts = await reportable(
    workspace,
    answers.flatMap(({ findings }) => findings),
  )
  const complete = [...sides, ...answers].every((part) => part.complete)
  if (!complete) return { conflicts, unchecked: OUT_OF_TIME }
  return conflicts.length > 0 ? { conflicts } : undefined
}

async function readSide({ repo }: Workspace, commit: string, files: FileDiff[], { deadline }: Budget): Promise<Side> {
  const side: Side = { commit, files, risky: new Map(), defined: new Map(), words: new Set(), complete: true }
  for await (const edit of readEdits(repo, sourceFiles(files))) {
    if (Date.now() >= deadline) return { ...side, complete: false }
    if (!edit) continue
    side.risky.set(edit.file, namesAtRisk(edit))
    side.defined.set(edit.file.path, namesDefined(edit))
    for (const word of addedLines(edit).match(/[\w$]+/g) ?? []) side.words.add(word)
  }
  return side
}

async function reportable({ repo, settings }: Workspace, findings: Finding[]): Promise<Finding[]> {
  if (findings.length === 0) return []
  const isIgnored = (await import('../review/rules/ignored.ts')).matcherFor(settings.get('CCG_RULES_IGNORE'))
  const dismissals = readDismissals(repo)
  const distinct = uniqueBy(findings, ({ id }) => id)
  return distinct.filter(({ id, file }) => !dismissals.has(id) && !isIgnored(file)).sort(bySeverity)
}

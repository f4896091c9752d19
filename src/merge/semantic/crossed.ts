import type { Workspace } from '../../config/load.ts'
import { type Answer, type MergeInquiry, RULE } from './inquiry.ts'

/** Where one side removed, renamed or re-signed what another side now imports or calls. */
export async function crossedChanges(
  workspace: Workspace,
  { fork, tree, sides, deadline }: MergeInquiry,
): Promise<Answer> {
  const answer: Answer = { findings: [], complete: true }
  for (const side of sides) {
    for (const other of sides.filter((one) => one !== side)) {
      const suspects = [...side.risky].flatMap(([file, names]) =>
        names.some((name) => other.words.has(name)) ? file : [],
      )
      if (suspects.length === 0) continue
      const { findBreakage } = await import('../../review/collateral/breakage/find.ts')
      const question = { files: side.files, suspects, deadline, rule: RULE }
      // To the other side, the merge is this side's change.
      const merged = await findBreakage(workspace, { ...question, base: other.commit, tree })
      const alone =
        merged.findings.length > 0
          ? await findBreakage(workspace, { ...question, base: fork, tree: side.commit })
          : merged
      answer.complete &&= merged.complete && alone.complete
      if (alone.complete)
        answer.findings.push(...merged.findings.filter(({ id }) => !alone.findings.some((old) => old.id === id)))
    }
  }
  return answer
}

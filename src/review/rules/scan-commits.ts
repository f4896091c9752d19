import type { Workspace } from '../../config/load.ts'
import { readCommitDiffs } from '../../git/diff.ts'
import { type RuleReport, summarise } from './apply.ts'

export interface CommitScan extends Omit<RuleReport, 'risk'> {
  commit: string
}

/** The secrets and sensitive files that each commit (a full id) brings in, in the order given. */
export async function* scanCommits({ repo }: Workspace, commits: string[]): AsyncGenerator<CommitScan> {
  for await (const { commit, files } of readCommitDiffs(repo, commits)) yield { commit, ...summarise(files) }
}

import type { Workspace } from '../../config/load.ts'
import { readCommitDiffs } from '../../git/diff.ts'
import { gitleaksSieve } from './gitleaks-ignore.ts'
import { type Inspected, startInspection } from './inspection.ts'
import { secret } from './secret.ts'
import { sensitiveFile } from './sensitive-file.ts'

export interface CommitScan extends Inspected {
  commit: string
}

/** The secrets and sensitive files that each commit (a full id) brings in, in the order given: newest first. */
export async function* scanCommits(workspace: Workspace, commits: string[]): AsyncGenerator<CommitScan> {
  const { visit, conclude } = await startInspection(workspace, [secret, sensitiveFile])
  const sieve = gitleaksSieve(workspace.repo, commits[0] ?? 'HEAD')
  for await (const { commit, files } of readCommitDiffs(workspace.repo, commits, visit)) {
    const inspected = await conclude(files)
    yield { commit, ...inspected, findings: sieve(inspected.findings, commit) }
  }
}

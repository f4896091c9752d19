// The findings that `sast` last showed, so that `dismiss` knows their ids.
import { readText, writeAtomic } from '../files.ts'
import { type Repo, worktreeState } from '../git/repo.ts'
import type { Finding } from '../records/finding.ts'

const statePath = (repo: Repo): string => worktreeState(repo, 'last-scan.jsonl')

export function rememberFindings(repo: Repo, findings: Finding[]): void {
  try {
    writeAtomic(statePath(repo), findings.map(({ id, file, title }) => JSON.stringify({ id, file, title })).join('\n'))
  } catch {
    // A read-only checkout can be scanned all the same.
  }
}

export function scannedFinding(repo: Repo, id: string): Pick<Finding, 'file' | 'title'> | undefined {
  const line = readText(statePath(repo))
    ?.split('\n')
    .find((each) => each.startsWith(`{"id":"${id}"`))
  return line && JSON.parse(line)
}

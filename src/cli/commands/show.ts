import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { resolveRevision } from '../../git/objects.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { entriesById, findingById, latestEntries, reviewOfTree } from '../../ledger/history.ts'
import { type Ledger, readLedger } from '../../ledger/ledger.ts'
import type { Entry } from '../../ledger/tables.ts'
import type { Finding } from '../../records/finding.ts'
import type { Review } from '../../records/review.ts'
import { reviewMarkdown } from '../../review/markdown.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { entryPage } from '../views/entries.ts'
import { findingView } from '../views/findings.ts'

type Found = Entry | { kind: 'finding'; record: Finding }

export function run({ args: [id], flag }: Invocation): ExitCode {
  const repo = openRepo()
  const found = readLedger(repo, (ledger) => (id ? find(repo, ledger, id) : latestEntries(ledger, ['review'], 1)[0]))
  if (!found) {
    const problem = id ? `Nothing on record matches "${id}".` : 'No review is on record yet.'
    throw new CcgError('usage', problem, 'See: ccg log')
  }
  if (flag('json')) printJson(found)
  else if (!flag('markdown')) print(...(found.kind === 'finding' ? findingView(found.record) : entryPage(found)))
  else if (found.kind === 'review') print(reviewMarkdown(found.record as Review).trimEnd())
  else throw new CcgError('usage', `--markdown shows a review, and ${id} is a ${found.kind}.`)
  return EXIT.pass
}

function find(repo: Repo, ledger: Ledger, id: string): Found | undefined {
  const finding = findingById(ledger, id.toLowerCase())
  if (finding) return { kind: 'finding', record: finding }
  const entries = entriesById(ledger, id.toLowerCase())
  if (entries.length > 1) {
    throw new CcgError('usage', `"${id}" fits several records: ${entries.map(({ record }) => record.id).join(', ')}.`)
  }
  if (entries[0]) return entries[0]
  const tree = resolveRevision(repo, `${id}^{tree}`)
  return tree ? reviewOfTree(ledger, tree) : undefined
}

import * as z from 'zod'
import { type LinkedRequest, linkRequests } from '../../../agent/tasks/prompts.ts'
import { shorten } from '../../../codemap/extract/comments.ts'
import { CcgError } from '../../../errors.ts'
import { entriesById, latestEntries, reviewsOfPath } from '../../../ledger/history.ts'
import { readLedger } from '../../../ledger/ledger.ts'
import { shortId } from '../../../push/wording.ts'
import type { Finding } from '../../../records/finding.ts'
import type { Review } from '../../../records/review.ts'
import { chooseTarget, recallFullReview } from '../../../review/requested.ts'
import { reviewAnew } from '../../../review/review.ts'
import { worktreeTarget } from '../../../review/target.ts'
import { modelFacts, placeOf, reviewersOf, SOURCE_NAMES, sizeOf, standingOf } from '../../../review/wording.ts'
import { plural } from '../../../text.ts'
import { fromRoot } from '../../edits/paths.ts'
import { orElse, PAGE, type Paging, page, pageOfLines, titled } from '../page.ts'
import { FOLDER, reopen, type Tool, tool, WORD } from '../tool.ts'

const USUAL_RECORDS = 10
const LONGEST_REQUEST = 300
const MOST_TITLES = 3

export const reviewTools: Tool[] = [
  tool({
    name: 'review',
    about:
      'Review a change as the commit gate will: with the rules, and with models if the user has chosen any. ' +
      'By default the staged change, or else the nearest one.',
    effect: 'sends',
    input: {
      scope: z.enum(['staged', 'uncommitted']).optional(),
      range: WORD.optional().describe('Commits, as main..HEAD'),
      ...PAGE,
    },
    async run({ scope, range, ...paging }, context) {
      if (scope && range) throw new CcgError('usage', 'Choose one of scope and range.')
      const workspace = await reopen(context)
      const target = chooseTarget(workspace, { staged: scope === 'staged', worktree: scope === 'uncommitted', range })
      if (!target) return ['Nothing to review.']
      const { review, warnings } = (await recallFullReview(workspace, target)) ?? (await reviewAnew(workspace, target))
      // An agent's edits are not staged, and it would take this verdict for theirs.
      const missesEdits = !scope && target.source === 'staged' && worktreeTarget(workspace.repo).tree !== target.tree
      const left = missesEdits ? ['Unstaged edits were NOT reviewed. Scope uncommitted includes them.'] : []
      return [
        ...reviewLines(review, paging),
        ...left,
        ...titled('Warnings', [...(review.models?.warnings ?? []), ...warnings]),
      ]
    },
  }),

  tool({
    name: 'review_history',
    about: 'Past reviews, newest first, of any change or of those that touched `path`. With `id`, that review in full.',
    input: { path: WORD.optional(), id: WORD.optional(), ...PAGE },
    async run({ path: given = '', id, ...paging }, { workspace: { repo } }) {
      const path = fromRoot(repo, given)
      const most = needed(paging)
      const entries = readLedger(repo, (ledger) => {
        if (id) return entriesById(ledger, id.toLowerCase())
        return path ? reviewsOfPath(ledger, path, most) : latestEntries(ledger, ['review'], most)
      })
      const reviews = entries.filter(({ kind }) => kind === 'review').map(({ record }) => record as Review)
      if (id && reviews.length === 1) return reviewLines(reviews[0] as Review, paging)
      const lines = page(reviews.values(), paging, USUAL_RECORDS, (review) => [
        `${review.ts} ${headline(review)}`,
        ...review.findings
          .filter(({ file }) => `${file}/`.startsWith(path && `${path}/`))
          .slice(0, MOST_TITLES)
          .map((finding) => `  ${findingLines(finding)[0]}`),
      ])
      return orElse(lines, 'No such review is on record.')
    },
  }),

  tool({
    name: 'prompts',
    about: "The user's recent requests to agents, each with the files and commits that came of it.",
    input: { path: FOLDER, base: WORD.optional().describe('Only what this revision lacks'), ...PAGE },
    async run({ path = '', base, ...paging }, { workspace: { repo } }) {
      const requests = linkRequests(repo, { path: fromRoot(repo, path), base, limit: needed(paging) })
      return orElse(page(requests.values(), paging, USUAL_RECORDS, requestLines), 'No such request is on record.')
    },
  }),
]

/** One more than the page holds, to know whether another follows. */
const needed = ({ offset = 0, limit = USUAL_RECORDS }: Paging): number => offset + limit + 1

const requestLines = ({ ts, agent, text, files }: LinkedRequest): string[] => [
  `${ts} ${agent}: ${shorten(text.replace(/\s+/g, ' '), LONGEST_REQUEST)}`,
  ...files.map(({ path, lines = [], link, commit }) => {
    const place = [path, ...(lines.length > 0 ? [lines.map((span) => span.join('-')).join()] : [])].join(':')
    return `  ${place} (${link}, ${commit ? `in ${shortId(commit.id)}` : 'not committed'})`
  }),
]

export function findingLines(finding: Finding): string[] {
  const { severity, title, detail, source, id, consensus } = finding
  const standing = consensus ? `, ${standingOf(consensus)}` : ''
  return [`${severity} ${placeOf(finding)} ${title} (${source}, id ${id}${standing})`, detail.replace(/^/gm, '  ')]
}

const headline = (review: Review): string =>
  `review ${review.id}: ${review.verdict}, ${plural(review.findings.length, 'finding')}, risk ${review.risk.score}; ` +
  `${SOURCE_NAMES[review.source]}, ${sizeOf(review)}; ${reviewersOf(review)}`

function reviewLines(review: Review, paging: Paging): string[] {
  const lines = [
    ...review.findings.flatMap(findingLines),
    ...titled('Models', modelFacts(review)),
    ...titled(
      'Not checked',
      review.skipped.map(({ file, by, reason }) => `${file}, by the ${by}: ${reason}`),
    ),
  ]
  return [headline(review), ...pageOfLines(lines, paging, 60)]
}

// The gate's state: the last review of uncommitted work in this work tree.
import manifest from '../../package.json' with { type: 'json' }
import type { Settings, Workspace } from '../config/load.ts'
import { POLICY_SETTINGS } from '../config/table.ts'
import { readJson, writeAtomic } from '../files.ts'
import type { Change } from '../git/objects.ts'
import { type Repo, worktreeState } from '../git/repo.ts'
import type { Review } from '../records/review.ts'
import { digest } from '../text.ts'
import { validate } from './last-review.validate.js'

interface LastReview {
  diff_hash: string
  policy_hash: string
  review: Review
}

const statePath = (repo: Repo): string => worktreeState(repo, 'last-review.json')
const diffHash = ({ base, tree }: Change): string => digest([base, tree])
const policyHash = (settings: Settings): string => digest([manifest.version, ...POLICY_SETTINGS.map(settings.get)])

/** The review of exactly this change under today's policy, if that is the one on record. */
export function reviewOnRecord({ repo, settings }: Workspace, change: Change): Review | undefined {
  const last = readState(repo)
  return last?.diff_hash === diffHash(change) && last.policy_hash === policyHash(settings) ? last.review : undefined
}

/** The last review, whatever has changed since. */
export const lastReview = (repo: Repo): Review | undefined => readState(repo)?.review

export function putOnRecord({ repo, settings }: Workspace, review: Review): void {
  const { ts, source, verdict, classification, mode } = review
  const hashes = { diff_hash: diffHash(review), policy_hash: policyHash(settings) }
  writeAtomic(
    statePath(repo),
    JSON.stringify({ ts, ...hashes, diff_source: source, verdict, classification, mode, review }),
  )
}

// A damaged record is no record: the change is reviewed again.
function readState(repo: Repo): LastReview | undefined {
  const state = readJson(statePath(repo))
  return validate<LastReview>(state) ? state : undefined
}

import { withOwnScratch } from '../../files.ts'
import { currentBranch } from '../../git/objects.ts'
import { redact } from '../../secrets/redact.ts'
import { digest } from '../../text.ts'
import type { Query } from './address.ts'
import { architecture } from './architecture/levels.ts'
import { change, impact } from './data/change.ts'
import { diff, source } from './data/code.ts'
import { history, record, trends } from './data/history.ts'
import { insights } from './data/insights.ts'
import { search } from './data/search.ts'
import { timeline } from './data/timeline.ts'
import { repoName, type Site } from './site.ts'

/** Each is served as JSON at /api/NAME. None asks a model, reaches the network or keeps a review. */
const ENDPOINTS = {
  repository: ({ repo }) => ({ name: repoName(repo), branch: currentBranch(repo), key: digest([repo.root], 12) }),
  change,
  impact,
  diff,
  source,
  history,
  record,
  trends,
  insights,
  architecture,
  timeline,
  search,
} satisfies Record<string, (site: Site, query: Query) => unknown>

/** What each endpoint answers. */
export type Api = { [Name in keyof typeof ENDPOINTS]: Awaited<ReturnType<(typeof ENDPOINTS)[Name]>> }

// The fields in which the code map quotes code. Whole files are masked where they are read.
const QUOTING = new Set(['signature', 'was', 'about', 'name', 'label', 'target'])

/** The JSON at this path, if there is any. */
export async function answer(path: string, site: Site, query: Query): Promise<string | undefined> {
  const endpoint = Object.entries(ENDPOINTS).find(([name]) => path === `/api/${name}`)?.[1]
  if (!endpoint) return undefined
  const data = await withOwnScratch(async () => endpoint(site, query))
  return JSON.stringify(data, (key, value) => (QUOTING.has(key) && typeof value === 'string' ? redact(value) : value))
}

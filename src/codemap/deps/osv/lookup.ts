import pLimit from 'p-limit'
import type { Workspace } from '../../../config/load.ts'
import { openCache } from '../../../providers/cache.ts'
import {
  BATCH_SIZE,
  fetchAdvisory,
  type Query,
  queryBatch,
  type Reference,
  type Service,
  Unanswered,
} from './client.ts'
import type { Advisory } from './describe.ts'

export interface Lookup {
  /** By `keyOf` the query. One that got no answer is missing. */
  advisories: Map<string, Advisory[]>
  cached: number
  failures: Set<string>
}

interface Answer {
  at: number
  references: Reference[]
}

const AT_ONCE = 8

export const keyOf = ({ ecosystem, name, version }: Query): string => `${ecosystem} ${name} ${version}`

/** What OSV or the cache knows about these versions. What arrived before a failure is kept. */
export async function lookUp(workspace: Workspace, queries: Query[], deadline: AbortSignal): Promise<Lookup> {
  const service = { url: workspace.settings.get('CCG_OSV_URL'), deadline }
  const failures = new Set<string>()
  const tolerate = (error: unknown): undefined => {
    if (!(error instanceof Unanswered)) throw error
    failures.add(error.message)
  }
  const { answers, cached } = await findReferences(workspace, service, queries, tolerate)

  const cache = openCache<Advisory>(workspace, 'osv-advisory')
  const limit = pLimit(AT_ONCE)
  const details = new Map<string, Promise<Advisory>>()
  async function detail({ id, modified }: Reference): Promise<Advisory> {
    const key = [service.url, id, modified]
    const known = cache.get(key)
    const fetched = known || failures.size > 0 ? undefined : await fetchAdvisory(service, id).catch(tolerate)
    if (fetched) cache.set(key, fetched)
    // Without its details, an advisory is still reported by its id.
    return known ?? fetched ?? { id }
  }
  const once = (reference: Reference): Promise<Advisory> => {
    if (!details.has(reference.id)) details.set(reference.id, limit(detail, reference))
    return details.get(reference.id) as Promise<Advisory>
  }
  const answered = queries.map(keyOf).filter((key) => answers.has(key))
  const entries = answered.map(
    async (key) => [key, await Promise.all((answers.get(key) as Answer).references.map(once))] as const,
  )
  return { advisories: new Map(await Promise.all(entries)), cached, failures }
}

async function findReferences(
  workspace: Workspace,
  service: Service,
  queries: Query[],
  tolerate: (error: unknown) => undefined,
): Promise<{ answers: Map<string, Answer>; cached: number }> {
  // One entry holds every answer, each with its own age: a file for each of thousands would be slow.
  const cache = openCache<[string, Answer][]>(workspace, 'osv-answers')
  const oldest = Date.now() - workspace.settings.get('CCG_CACHE_TTL_HOURS') * 3_600_000
  const answers = new Map(cache.get([service.url])?.filter(([, { at }]) => at > oldest))
  const unknown = queries.filter((query) => !answers.has(keyOf(query)))
  for (let start = 0; start < unknown.length; start += BATCH_SIZE) {
    const batch = unknown.slice(start, start + BATCH_SIZE)
    const found = await queryBatch(service, batch).catch(tolerate)
    if (!found) break
    for (const [at, references] of found.entries())
      answers.set(keyOf(batch[at] as Query), { at: Date.now(), references })
    cache.set([service.url], [...answers])
  }
  return { answers, cached: queries.length - unknown.length }
}

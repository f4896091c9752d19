import { setTimeout as sleep } from 'node:timers/promises'
import type { FetchError } from 'node-fetch'
import { codeOf } from '../../../errors.ts'
import { cannotReach, request, UnsupportedProxy } from '../../../http.ts'
import type { Ecosystem } from '../../../records/dependencies.ts'
import { validate as isAdvisory } from './advisory.validate.js'
import { validate as isBatch } from './batch.validate.js'
import type { Advisory } from './describe.ts'

export interface Service {
  url: string
  deadline: AbortSignal
}

export interface Query {
  ecosystem: Ecosystem
  name: string
  version: string
}

/** All that a batch says about an advisory. */
export interface Reference {
  id: string
  modified?: string
}

interface Batch {
  results: { vulns?: Reference[]; next_page_token?: string }[]
}

/** The service gave no usable answer. */
export class Unanswered extends Error {}

/** The most queries that OSV takes in one request. */
export const BATCH_SIZE = 1000
const MOST_PAGES = 50
const MOST_MEGABYTES = 32
const RETRY_AFTER_MS = [300, 1500]

/** The advisories for each query of one batch, from all its pages. */
export async function queryBatch(service: Service, queries: Query[]): Promise<Reference[][]> {
  const answers = queries.map((): Reference[] => [])
  let open = queries.map((query, index) => ({ ...query, index, token: undefined as string | undefined }))
  for (let page = 0; open.length > 0; page++) {
    if (page === MOST_PAGES) throw new Unanswered(`OSV's answer did not end within ${MOST_PAGES} pages`)
    const reply = await ask(service, 'querybatch', {
      queries: open.map(({ ecosystem, name, version, token }) => ({
        package: { ecosystem, name },
        // OSV writes Go's versions without their v.
        version: ecosystem === 'Go' ? version.replace(/^v/, '') : version,
        page_token: token,
      })),
    })
    if (!isBatch<Batch>(reply) || reply.results.length !== open.length) throw notOsv(service)
    open = open.flatMap((query, at) => {
      const { vulns = [], next_page_token: token } = reply.results[at] ?? {}
      answers[query.index]?.push(...vulns)
      return token ? { ...query, token } : []
    })
  }
  return answers
}

export async function fetchAdvisory(service: Service, id: string): Promise<Advisory> {
  const reply = await ask(service, `vulns/${encodeURIComponent(id)}`)
  if (!isAdvisory<Advisory>(reply)) throw notOsv(service)
  return reply
}

const notOsv = ({ url }: Service): Unanswered => new Unanswered(`${new URL(url).host} did not answer as OSV does`)

async function ask(service: Service, path: string, body?: object): Promise<unknown> {
  const url = new URL(service.url)
  url.pathname = `${url.pathname.replace(/(?:\/v1)?\/*$/, '')}/v1/${path}`
  try {
    for (let tries = 0; ; tries++) {
      const response = await request({ url, body }, MOST_MEGABYTES * 2 ** 20, service.deadline)
      const text = await response.text()
      if (response.ok) return JSON.parse(text)
      const wait = response.status === 429 || response.status >= 500 ? RETRY_AFTER_MS[tries] : undefined
      if (wait === undefined) throw new Unanswered(`${url.host} answered with status ${response.status}`)
      await sleep(wait, undefined, { signal: service.deadline })
    }
  } catch (error) {
    if (error instanceof Unanswered || error instanceof UnsupportedProxy) throw new Unanswered(error.message)
    if (error instanceof SyntaxError) throw notOsv(service)
    if (service.deadline.aborted) throw new Unanswered(`${url.host} did not answer in time`)
    if ((error as FetchError).type === 'max-size') throw new Unanswered(`a reply is over ${MOST_MEGABYTES} MB`)
    throw new Unanswered(cannotReach(url, codeOf(error) ?? 'ECONNRESET'))
  }
}

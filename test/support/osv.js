// A stand-in for the OSV service on loopback, after its published API.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const MOST_QUERIES = 1000

/**
 * `known` maps `name@version` to its records, which are served one to a page.
 * `interfere(request, response)` may answer first, and returns true if it did.
 */
export async function osvStandIn(known = {}, interfere = () => false) {
  const records = new Map(Object.values(known).flatMap((list) => list.map((record) => [record.id, record])))
  const batches = []
  const fetched = []
  const page = ({ package: { name }, version, page_token: token = '0' }) => {
    const [record, more] = (known[`${name}@${version}`] ?? []).slice(Number(token))
    if (!record) return {}
    return {
      vulns: [{ id: record.id, modified: '2024-01-01T00:00:00Z' }],
      next_page_token: more && `${Number(token) + 1}`,
    }
  }
  const server = createServer(async (request, response) => {
    if (interfere(request, response)) return
    const send = (body) => response.writeHead(body ? 200 : 400).end(JSON.stringify(body))
    if (request.method === 'POST' && request.url === '/v1/querybatch') {
      const { queries } = await json(request)
      batches.push(queries)
      return send(queries.length <= MOST_QUERIES && { results: queries.map(page) })
    }
    fetched.push(request.url)
    send(records.get(request.url.replace('/v1/vulns/', '')))
  })
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
  server.unref()
  return {
    env: { CCG_OSV_URL: `http://127.0.0.1:${server.address().port}` },
    batches,
    fetched,
    names: () => [...new Set(batches.flat().map((query) => query.package.name))].sort(),
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  }
}

/** A package-lock.json. Each entry is a version, or the fields of an installed package. */
export function npmLock(installed, direct = Object.keys(installed)) {
  const entries = Object.entries(installed).map(([name, entry]) => [
    `node_modules/${name}`,
    typeof entry === 'string' ? { version: entry } : entry,
  ])
  const root = { dependencies: Object.fromEntries(direct.map((name) => [name, '*'])) }
  return JSON.stringify({ lockfileVersion: 3, packages: { '': root, ...Object.fromEntries(entries) } })
}

// Each request that the web view makes, once, in one server.
import { once } from 'node:events'
import { dirname } from 'node:path'
import { execa } from 'execa'
import { address, type Parameters } from '../../../src/serve/web/address.ts'
import type { Api } from '../../../src/serve/web/api.ts'
import { CLI } from '../../support/scratch-repo.ts'
import type { Stage } from './stage.ts'

export async function timeViews({ repo, file: path, edit, ask }: Stage): Promise<void> {
  const added = edit()
  const requests: Record<keyof Api, Parameters[]> = {
    repository: [{}],
    source: [{ path }],
    search: [{ q: 'create' }],
    change: [{}],
    impact: [{}],
    diff: [{ path }],
    history: [{}, { path: path.split('/')[0] }],
    record: [{ id: JSON.parse(repo.ccg('show', '--json')).record.id }],
    trends: [{}],
    timeline: [{}],
    insights: [{}],
    architecture: [
      { level: 'context' },
      { level: 'containers' },
      { level: 'components', path: dirname(path) },
      { level: 'code', path },
      { level: 'logic', id: `${path}#${added}` },
    ],
  }
  const options = { cwd: repo.root, env: repo.env, extendEnv: false, reject: false }
  const server = execa(process.execPath, [CLI, 'serve', '--port', '0', '--json'], options)
  try {
    const url = new URL(JSON.parse(String((await once(server.stdout, 'data'))[0])).url)
    const headers = { authorization: `Bearer ${url.searchParams.get('token')}` }
    for (const [name, all] of Object.entries(requests)) {
      for (const parameters of all) {
        const note = parameters.level ?? (name === 'history' && parameters.path ? 'of a path' : [])
        await ask(['web', name, note].flat().join(' '), server.pid as number, async () => {
          const response = await fetch(url.origin + address(`api/${name}`, parameters), { headers })
          const text = await response.text()
          if (!response.ok) throw new Error(`${name}: ${text}`)
        })
      }
    }
  } finally {
    server.kill()
    await server
  }
}

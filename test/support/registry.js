// A stand-in for the npm registry on loopback, holding one package out of the checkout's node_modules.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { resolve } from 'node:path'
import { succeeded } from './sandbox.js'

export async function registryStandIn(folder, name) {
  const tarball = folder.path('..', `${name}.tgz`)
  succeeded(folder.run('tar', ['-czf', tarball, '-C', resolve('node_modules'), name]))
  const manifest = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'))
  const server = createServer(({ url }, response) => {
    const version = { ...manifest, dist: { tarball: `${origin}/${name}.tgz` } }
    const listing = { name, 'dist-tags': { latest: version.version }, versions: { [version.version]: version } }
    const body = { [`/${name}`]: JSON.stringify(listing), [`/${name}.tgz`]: readFileSync(tarball) }[url]
    response.writeHead(body ? 200 : 404).end(body)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  return {
    env: { npm_config_registry: origin, npm_config_audit: 'false', npm_config_update_notifier: 'false' },
    close: () => server.close().closeAllConnections(),
  }
}

import { once } from 'node:events'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import * as assert from 'uvu/assert'
import { withServer } from '../../support/mcp.js'
import { cli, createRepo } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('mcp: over HTTP')

test('serve offers the same tools, to a client with its token', async () => {
  const repo = createRepo({ files: { 'a.js': 'function one() {}\none()\n' } })
  const serving = repo.start(process.execPath, [cli, 'serve', '--json', '--port', '0'])
  try {
    const { mcp, token } = JSON.parse(await once(serving.child.stdout, 'data'))
    const sending = (headers) => ({
      transport: new StreamableHTTPClientTransport(new URL(mcp), { requestInit: { headers } }),
    })
    assert.is(await withServer(repo, () => 'let in', sending({})).catch(() => 'refused'), 'refused')
    const rename = async (tools) => {
      await tools.edit('edit_rename', { handle: await tools.handle('one'), name: 'two' })
      assert.match(await tools.call('references', { symbol: 'two' }), '2 call: two()')
    }
    await withServer(repo, rename, sending({ Authorization: `Bearer ${token}` }))
  } finally {
    serving.child.kill()
    await serving
  }
})

test.run()

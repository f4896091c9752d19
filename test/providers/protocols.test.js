import * as assert from 'uvu/assert'
import { PROVIDER_NAMES } from '../../src/config/settings/providers.ts'
import { ask, workspaceWith } from '../support/model-call.js'
import { standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('provider protocols')

for (const provider of PROVIDER_NAMES) {
  test(`${provider} accepts our first request, and its reply is read`, async () => {
    const server = await standIn({ findings: ['é 漢'] })
    const answer = await ask(await workspaceWith(server.env(provider)))
    assert.equal([answer.reason, answer.reply], [undefined, { findings: ['é 漢'] }])
    assert.equal(answer.tokens, { input: 1000, output: 100 })
    assert.equal(
      server.requests.map(({ user }) => user),
      ['const a = 1'],
    )
    assert.match(server.requests[0].system, /^Review this\..*JSON.*"required":\["findings"\]/s)
    assert.not.match(server.requests[0].text, 'temperature')
  })
}

test.run()

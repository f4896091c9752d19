import assert from 'node:assert/strict'
import { openRepo } from '../../../src/git/repo.ts'
import { keepChange } from '../../../src/serve/edits/store.ts'
import { shellQuote } from '../../../src/text.ts'
import { CLI, type ScratchRepo } from '../../support/scratch-repo.ts'
import { guard, numbered, read, type Scenario } from '../scenario.ts'

const [OLD, NEW] = [`${numbered(900)}old\n`, `${numbered(900)}new\n`]
const FILES = [
  { path: 'a.txt', before: OLD, after: NEW },
  { path: 'new/c.txt', before: undefined, after: NEW },
  { path: 'sub/b.txt', before: OLD, after: NEW },
]

const command = `${shellQuote(process.execPath)} ${shellQuote(CLI)} mcp <../requests`

function stateOf(repo: ScratchRepo): 'before' | 'after' | undefined {
  return (['before', 'after'] as const).find((state) => FILES.every((file) => read(repo, file.path) === file[state]))
}

export const EDITS: Record<string, Scenario> = {
  edit_apply: {
    prepare(repo) {
      guard(repo, { 'a.txt': OLD, 'sub/b.txt': OLD })
      const change = keepChange(openRepo(repo.root, repo.env), FILES, []).id
      const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'faults', version: '1' } }
      const messages = [
        { id: 1, method: 'initialize', params: hello },
        { method: 'notifications/initialized' },
        { id: 2, method: 'tools/call', params: { name: 'edit_apply', arguments: { change } } },
      ]
      repo.write({ '../requests': messages.map((each) => `${JSON.stringify({ jsonrpc: '2.0', ...each })}\n`).join('') })
    },
    command,
    checks: {
      'all files or none, as the answer said': {
        verify(repo, { output }) {
          if (/Applied/.test(output)) assert.equal(stateOf(repo), 'after')
          if (/It was undone|Nothing was written/.test(output)) assert.equal(stateOf(repo), 'before')
          repo.ccg('mcp')
          assert.ok(stateOf(repo), 'half applied after a restart')
        },
        sabotage: (repo) => repo.write({ 'a.txt': OLD }),
      },
      'it can be applied again': {
        verify(repo) {
          const expected = stateOf(repo) === 'after' ? /applied already/ : /Applied/
          assert.match(repo.run('sh', '-c', command), expected)
          assert.equal(stateOf(repo), 'after')
        },
        sabotage: (repo) => repo.run('rm', '-r', '.git/ccg/edits'),
      },
    },
  },
}

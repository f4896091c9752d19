import { agentIn, repoWithAgent } from './agent.js'
import { cli, succeeded } from './sandbox.js'

export const PLAN = '# Plan\n\n- [ ] Add the export.\n'
export const SUM = 'exports.sum = (a, b) => a + b\n'
const FILES = {
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
  'src/sum.js': SUM,
  'test/sum.test.js':
    "const { sum } = require('../src/sum.js')\nrequire('node:test')('adds', () => require('node:assert').equal(sum(2, 3), 5))\n",
}

/** A small project whose user has typed `/ccg:go REQUEST` to an agent. */
export async function taskIn(request, { name = 'claude', files, env } = {}) {
  const repo = repoWithAgent(name, { ...FILES, ...files }).with(env)
  const agent = agentIn(repo, name)
  const typed = {
    claude: (args) => `/ccg:go ${args}`,
    codex: (args) => `$ccg-go ${args}`,
    gemini: (args) => `<ccg-command name="ccg:go">${args}</ccg-command>\nThe user typed…`,
  }
  const go = (args) => agent.prompt(typed[name](args))
  const started = await go(request)
  const status = () => repo.json('task')
  const { id } = status()
  const file = (document) => `.ccg/tasks/${id}/${document}`
  const task = (...args) => repo.start(process.execPath, [cli, 'task', ...args])
  /** Gets as far as an approved plan. */
  async function approved(plan = PLAN) {
    succeeded(await task('analyze'))
    repo.write({ [file('plan.md')]: plan })
    return go('approve')
  }
  return { repo, agent, go, started, status, id, file, task, approved }
}

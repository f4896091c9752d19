import * as assert from 'uvu/assert'
import { plainRepo, snapshot, writeScripts } from '../../support/install.js'
import { succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('a killed install')

// Kills the process just before its Nth change to a file, or to git's config.
const PROBE = `
let left = Number(process.env.KILL_AT)
const watch = (module, name, writes = () => true) => {
  const original = module[name]
  module[name] = (...args) => {
    if (writes(...args) && --left === 0) process.kill(process.pid, 'SIGKILL')
    return original(...args)
  }
}
const fs = require('fs')
watch(fs, 'renameSync')
watch(fs, 'rmSync', (path) => fs.existsSync(path))
watch(require('child_process'), 'spawnSync', (_, args) => /--file|--local/.test(args) && !/--get/.test(args))
`

function setUp() {
  const repo = plainRepo({ '.gitattributes': '*.png binary\n' })
  writeScripts(repo, { '.git/hooks/pre-commit': 'echo mine' })
  repo.write({ '../probe.cjs': PROBE })
  const killed = (step, command) =>
    repo.with({ NODE_OPTIONS: `--require ${repo.path('../probe.cjs')}`, KILL_AT: `${step}` }).ccg(command).status ===
    null
  return { repo, killed, clean: snapshot(repo.root) }
}

// Every third point keeps the suite quick. Set it to 1 after changing the order of the steps.
const STRIDE = 3

test('wherever install is killed, the old hooks still run, and the next install or uninstall mends it', () => {
  const { repo, killed, clean } = setUp()
  succeeded(repo.ccg('install'))
  const installed = snapshot(repo.root)
  succeeded(repo.ccg('uninstall'))
  let step = 1
  for (; killed(step, 'install'); step += STRIDE) {
    assert.match(succeeded(repo.tryGit('hook', 'run', 'pre-commit')).output, /mine/, `step ${step}`)
    if (step % 2 === 0) {
      succeeded(repo.ccg('install'))
      assert.equal(snapshot(repo.root), installed, `step ${step}`)
    }
    succeeded(repo.ccg('uninstall'))
    assert.equal(snapshot(repo.root), clean, `step ${step}`)
  }
  assert.ok(step > 20)
})

test('wherever uninstall is killed, the old hooks still run, and the next one finishes', () => {
  const { repo, killed, clean } = setUp()
  let step = 1
  for (; succeeded(repo.ccg('install')) && killed(step, 'uninstall'); step += STRIDE) {
    assert.match(succeeded(repo.tryGit('hook', 'run', 'pre-commit')).output, /mine/, `step ${step}`)
    succeeded(repo.ccg('uninstall'))
    assert.equal(snapshot(repo.root), clean, `step ${step}`)
  }
  assert.ok(step > 6)
})

test.run()

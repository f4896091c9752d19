import { cpSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertGuarded, plainRepo } from '../../support/install.js'
import { cli, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { openTerminal } from '../../support/terminal.js'

const test = createSuite('npm install')
const OFFLINE = ['--offline', '--no-audit', '--no-fund', '--no-update-notifier']
const json = (value, indent = 2) => `${JSON.stringify(value, undefined, indent)}\n`
const project = (scripts) => ({ name: 'app', author: 'Zoë', scripts, devDependencies: { 'ccg-hooks': 'file:tool' } })

/** A fresh clone of a project that took the prepare line. Its dependency stands in for ours, to spare a native build. */
function teammate() {
  const repo = plainRepo({
    'package.json': json(project({ prepare: 'echo built' })),
    'tool/package.json': json({ name: 'ccg-hooks', version: '0.1.0', bin: { 'ccg-hooks': 'bin.js' } }),
    'tool/bin.js': `#!/usr/bin/env node\nrequire(${JSON.stringify(cli)})\n`,
  })
  succeeded(repo.ccg('install', '--yes'))
  repo.commit('Guard the project', undefined, '--all')
  repo.git('clone', '-q', '.', '../clone')
  return repo.at('../clone')
}

const npm = (folder, ...args) => succeeded(folder.run('npm', [...args, ...OFFLINE]))
const isArmed = (folder) => folder.exists('.git/ccg-hooks')

test("npm install arms a teammate's clone after the project's own prepare script", () => {
  const clone = teammate()
  assert.match(npm(clone, 'install').stdout, /built\n.*Guarding/s)
  assert.not(clone.exists('.gitattributes'))
  assertGuarded(clone)
})

// https://github.com/typicode/husky/issues/1271
// https://github.com/typicode/husky/issues/920
test('a production install passes, and CI or a folder that is no clone gets no hooks', () => {
  const clone = teammate()
  npm(clone, 'install', '--omit=dev', '--install-links')
  npm(clone.with({ CI: 'true' }), 'install')
  assert.not(isArmed(clone))

  const [alone, guest] = [clone.at('../alone'), clone.at('vendor/guest')]
  for (const folder of [alone, guest]) {
    cpSync(clone.path('package.json'), folder.path('package.json'))
    assert.is(succeeded(folder.ccg('install', '--auto')).output, '')
  }
  assert.not(isArmed(clone))
})

test("the line keeps the file's format, is added once, and goes with uninstall", () => {
  const text = (scripts) => `\uFEFF${json(project(scripts), '\t').replaceAll('\n', '\r\n')}`
  const repo = plainRepo({ 'package.json': text({ test: 'uvu' }) })
  assert.match(succeeded(repo.ccg('install')).stdout, /prepare\s+script/)
  assert.is(repo.read('package.json'), text({ test: 'uvu' }))
  succeeded(repo.ccg('install', '--yes'))
  assert.equal(repo.json('install', '--yes'), { changes: [] })
  assert.is(repo.read('package.json'), text({ test: 'uvu', prepare: 'ccg-hooks install --auto || exit 0' }))

  repo.write({ 'package.json': repo.read('package.json').replace('uvu', 'ava') })
  succeeded(repo.ccg('uninstall'))
  assert.is(repo.read('package.json'), text({ test: 'ava' }))
})

test('under a Yarn that runs no prepare script, the line goes in postinstall', () => {
  const repo = plainRepo({ 'package.json': json(project()), 'yarn.lock': '__metadata:\n  version: 8\n' })
  succeeded(repo.ccg('install', '--yes'))
  assert.equal(JSON.parse(repo.read('package.json')).scripts, { postinstall: 'ccg-hooks install --auto || exit 0' })
  repo.write({ 'package.json': repo.read('package.json').replace('app', 'shop') })
  succeeded(repo.ccg('uninstall'))
  assert.not.match(repo.read('package.json'), 'install --auto')
})

test('on a terminal, install asks before it edits package.json', async () => {
  const repo = plainRepo({ 'package.json': json(project()) })
  const terminal = openTerminal(repo.with({ CCG_OFFER_PROVIDERS: 'off' }), `node ${cli} install`)
  try {
    await terminal.waitFor(/Add a prepare line/)
    terminal.press('y')
    await terminal.waitFor(/EXIT=0/)
  } finally {
    terminal.close()
  }
  assert.match(JSON.parse(repo.read('package.json')).scripts.prepare, /install --auto/)
})

test.run()

// Runs the README's commands as they are written there.
import { once } from 'node:events'
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import * as assert from 'uvu/assert'
import { assertGuarded, plainRepo } from '../support/install.js'
import { registryStandIn } from '../support/registry.js'
import { cli, packageFolder, scratch, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('README')
const readme = readFileSync('README.md', 'utf8')
const blocks = (language) => [...readme.matchAll(/^```(\w*)\n(.*?)^```/gms)].filter(([, name]) => name === language)
const commands = blocks('sh').flatMap(([, , text]) => text.replace(/ +#.*/g, '').trim().split('\n'))
const unrun = new Set(commands)

/** The one command that matches. */
function command(pattern) {
  const matching = commands.filter((line) => pattern.test(line))
  assert.is(matching.length, 1, `${pattern} matches ${matching.length} commands`)
  unrun.delete(matching[0])
  return matching[0]
}

/** A copy of the checkout that borrows its installed packages, to spare a native build. */
function checkout(user) {
  const copy = user.at(scratch())
  for (const name of ['src', 'scripts', 'hooks', 'templates', 'package.json', 'package-lock.json', 'tsconfig.json']) {
    cpSync(name, copy.path(name), { recursive: true })
  }
  mkdirSync(copy.path('node_modules'))
  for (const name of readdirSync('node_modules').filter((name) => name !== '.installed-lock.json')) {
    symlinkSync(join(process.cwd(), 'node_modules', name), copy.path('node_modules', name))
  }
  cpSync('package-lock.json', copy.path('node_modules/.installed-lock.json'))
  return copy
}

test('try.sh prints the output that the README shows, and guards a repository', () => {
  const repo = plainRepo()
  const clone = checkout(repo)
  const withoutIds = (text) => text.replace(/\b[0-9a-f]{7,12}\b/g, 'ID')
  const printed = withoutIds(succeeded(clone.run('sh', ['-c', `${command(/try\.sh$/)} 2>&1`])).stdout)
  const shown = blocks('').flatMap(([, , text]) => withoutIds(text).split('\n'))
  assert.equal(
    shown.filter((line) => !printed.includes(line)),
    [],
  )

  succeeded(clone.run('sh', ['-c', command(/try\.sh path/).replace('path/to/repo', repo.root)]))
  assertGuarded(repo)
})

test('npx installs from the tarball, and the guard outlives its cache', async () => {
  const repo = plainRepo()
  const registry = await registryStandIn(repo, 'husky')
  const lines = [
    command(/^cd /).replace('your-repository', repo.root),
    command(/^npx file:/).replace('/path/to', join(packageFolder, '..')),
  ]
  succeeded(
    await repo
      .at('..')
      .with(registry.env)
      .start('sh', ['-ec', lines.join('\n')]),
  )
  registry.close()
  repo.run('rm', ['-r', join(repo.env.HOME, '.npm')])
  assertGuarded(repo)
})

test('the optional commands work', async () => {
  const plain = plainRepo({ '.lintstagedrc.json': '{ "*.js": "true" }\n', 'a.js': 'export const a = () => 1\n' })
  const bin = scratch()
  symlinkSync(cli, join(bin, 'ccg'))
  const repo = plain.with({ PATH: `${bin}${delimiter}${plain.env.PATH}` })
  const run = (pattern, input) => succeeded(repo.run('sh', ['-c', command(pattern)], { input })).output
  repo.write({ 'a.js': 'export const a = () => 2\n' })

  run(/^ccg import/)
  assert.match(repo.read('.ccg/config.json'), /"\*\.js"/)
  assert.match(run(/^ccg changes/), /a\.js/)
  run(/^ccg install --agent/)
  assert.ok(repo.exists('.mcp.json'))
  run(/^ccg config set/, 'not-a-real-key\n')
  assert.match(repo.read(join(repo.env.HOME, '.config/ccg/config')), 'not-a-real-key')

  const server = repo.start('sh', ['-c', `exec ${command(/^ccg serve/)} --port 0`])
  const [said] = await once(server.child.stdout, 'data')
  server.child.kill()
  assert.match(said, /http:\/\/127\.0\.0\.1:\d+/)
})

test('no other command is left out', () => {
  // The first is running these tests, and the second builds with packages from the real registry.
  command(/^sh scripts\/test\.sh$/)
  command(/^npx git\+/)
  assert.equal([...unrun], [])
})

test.run()

// Shows a blocked commit, a resolved merge and a scorecard, all through plain git in a scratch repository.
import { randomBytes } from 'node:crypto'
import { bold, cyan } from '../src/terminal/colour.ts'
import { shellQuote } from '../src/text.ts'
import { CLI, scratchRepo } from './support/scratch-repo.ts'

const repo = scratchRepo()
const { TERM, NO_COLOR } = process.env
// CI=1 keeps the guard from asking questions that the demo would have to wait on.
const env = { ...repo.env, TERM, NO_COLOR, CI: '1', GIT_PAGER: 'cat', GIT_MERGE_AUTOEDIT: 'no' }

const heading = (text: string): void => console.log(`\n${bold(text)}`)

function show(words: string[], expected = 0): void {
  console.log(cyan(`$ ${words.map(shellQuote).join(' ')}`))
  const [command = '', ...args] = words[0] === 'ccg' ? [process.execPath, CLI, ...words.slice(1)] : words
  const { status } = repo.attempt(command, args, { env, stdio: ['ignore', 'inherit', 'inherit'] })
  if (status !== expected) throw new Error(`That should have exited ${expected}, not ${status}.`)
}

function stage(files: Record<string, string>): void {
  repo.write(files)
  repo.git('add', '--all')
}

function commit(message: string, files: Record<string, string>): void {
  stage(files)
  repo.git('commit', '-m', message)
}

const cart = (...imports: string[]): Record<string, string> => ({
  'src/cart.js': [
    ...['price', ...imports].map((name) => `import { ${name} } from './${name}.js'`),
    '',
    'export const total = (items) => items.map(price).reduce((a, b) => a + b, 0)',
    '',
  ].join('\n'),
})
const helper = (name: string): Record<string, string> => ({
  [`src/${name}.js`]: `export const ${name} = (item) => item.${name}\n`,
})

commit('feat: add the cart', { ...cart(), ...helper('price') })
repo.git('init', '--bare', '../origin.git')
repo.git('remote', 'add', 'origin', '../origin.git')
repo.git('push', '-u', 'origin', 'main')

heading('1. Install once')
show(['ccg', 'install', '--yes'])
commit('chore: guard the repository', {})

heading('2. A commit with a secret is blocked; the mended one passes')
stage({
  'src/github.js': `export const token = 'ghp_${randomBytes(60).toString('base64').replace(/\W/g, '').slice(0, 36)}'\n`,
})
show(['git', 'commit', '-m', 'feat: talk to GitHub'], 1)
stage({ 'src/github.js': 'export const token = process.env.GITHUB_TOKEN\n' })
show(['git', 'commit', '-m', 'feat: talk to GitHub'])

heading('3. Two branches add an import at the same line, and the merge still goes through')
repo.git('switch', '-c', 'tax')
commit('feat: add tax', { ...cart('tax'), ...helper('tax') })
repo.git('switch', 'main')
commit('feat: add shipping', { ...cart('shipping'), ...helper('shipping') })
show(['git', 'merge', 'tax'])
show(['head', '-3', 'src/cart.js'])

heading('4. A scorecard comes before the push')
show(['git', 'push'])

heading('5. All of it is on record')
show(['ccg', 'log'])

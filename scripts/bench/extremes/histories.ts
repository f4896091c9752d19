// Changes and pushes that are too wide or too long.
import { fromCommitToPush, lines } from './contents.ts'
import { BOTH_SECRETS, type Cases, FIRST, LAST, type Trial } from './trial.ts'

const FILES = 50_000
const COMMITS = 10_000

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`
const file = (path: string, text: string): string => `M 100644 inline ${path}\n${data(text)}`
const commit = (branch: string, message: string): string =>
  `commit refs/heads/${branch}\ncommitter Dev <dev@example.com> 1700000000 +0000\n${data(message)}`
const source = (at: number, count: number): string =>
  `export const f${at} = () => '${at === 0 ? FIRST : at === count - 1 ? LAST : at}'\n`

function load({ repo }: Trial, input: string): void {
  const { status, stderr } = repo.attempt('git', ['fast-import', '--quiet', '--force'], { input })
  if (status !== 0) throw new Error(stderr)
}

export const HISTORIES: Cases = {
  async '50,000 changed files'(trial) {
    const files = lines(FILES, (at) => file(`src/d${at % 250}/f${at}.js`, source(at, FILES)))
    load(trial, commit('wide', 'Add everything') + files)
    trial.unguarded('read-tree', '-um', 'wide')
    await fromCommitToPush(trial)
    load(trial, `${commit('aside', 'Add a note')}from refs/heads/main\n${file('note.txt', 'note')}`)
    trial.unguarded('switch', '-q', 'aside')
    await trial.step('git merge -q --no-edit work', { status: 0 })
  },

  async 'a push of 10,000 commits'(trial) {
    const step = (at: number): string =>
      commit('long', `feat: step ${at}`) +
      (at === 0 ? 'from refs/heads/main\n' : '') +
      file(`src/f${at % 100}.js`, source(at, COMMITS))
    load(trial, lines(COMMITS, step))
    trial.unguarded('switch', '-q', 'long')
    const found = { status: 1, says: BOTH_SECRETS }
    await trial.step('git push -q origin HEAD', found)
    await trial.step('ccg check', found)
    await trial.step('ccg review')
    await trial.step('ccg changes')
    await trial.step('ccg log', { status: 0 })
    await trial.step('ccg export', { status: 0, lengthy: true })
  },

  async 'a commit message of 10 MB on one line'(trial) {
    load(trial, `${commit('wordy', `${FIRST} ${'word '.repeat(2 ** 21)}${LAST}`)}from refs/heads/main\n`)
    trial.unguarded('switch', '-q', 'wordy')
    await trial.step('git push -q origin HEAD', { status: 1, says: BOTH_SECRETS })
    await trial.step('ccg check', { status: 1, says: BOTH_SECRETS })
    await trial.step('ccg log', { status: 0 })
  },

  async 'a secret on each of 200,000 lines'(trial) {
    const keys = (name: number): string => lines(1000, (at) => `${FIRST}${name}x${at}\n`)
    for (let name = 0; name < 200; name++) trial.repo.write({ [`keys/${name}.txt`]: keys(name) })
    trial.unguarded('add', '--all')
    const found = { status: 1, says: [/GitHub token/] }
    await trial.step('git commit -qm Change', found)
    trial.unguarded('commit', '-qm', 'Change')
    await trial.step('git push -q origin HEAD', found)
    await trial.step('ccg check', found)
    await trial.step('ccg log', { status: 0 })
  },
}

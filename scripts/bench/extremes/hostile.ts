// Names that are not text, and text that would take over a terminal.
import { writeFileSync } from 'node:fs'
import { fromCommitToPush } from './contents.ts'
import { type Cases, FIRST, LAST, type Trial } from './trial.ts'

const { standIn } = await import(new URL('../../../test/support/stand-in.js', import.meta.url).href)

// Git allows no ASCII control character in a branch's name, but does allow these.
const WIDE_ESCAPES = '\x9b2J\u202e'
const ESCAPES = `\x1b]0;title\x07\x1b[2J\b${WIDE_ESCAPES}`
const CODE = 'export function run(request) {\n  return eval(request.query.code)\n}\n'

const lockFile = (name: string): string =>
  JSON.stringify({ lockfileVersion: 3, packages: { '': {}, [`node_modules/${name}`]: { version: `1.0.0${name}` } } })

function configure({ repo, unguarded }: Trial, jobs: object): void {
  repo.write({ '.ccg/config.local.json': JSON.stringify({ jobs: { 'pre-commit': jobs } }), 'a.txt': 'a\n' })
  unguarded('add', 'a.txt')
}

export const HOSTILE: Cases = {
  async 'names that are not UTF-8'(trial) {
    const { repo, step, unguarded } = trial
    const write = (name: string, text: string): void => {
      writeFileSync(Buffer.from(`${repo.root}/${name}`, 'latin1'), text)
      unguarded('add', '--all')
    }
    // The two names differ only in a byte that is no character.
    write('caf\xe9.js', `// ${FIRST}\n${CODE}`)
    write('caf\xe8.js', `// ${LAST}\n`)
    write('requirements-\xe9.txt', 'flask==3.0.0\n')
    await fromCommitToPush(trial)
    for (const side of ['theirs', 'ours']) {
      unguarded('switch', '-qc', side, 'work')
      write('caf\xe9.js', `// ${side}\n${CODE}`)
      unguarded('commit', '-qm', side)
    }
    await step('git merge theirs', { status: 1 })
    await step('ccg resolve')
  },

  async 'escapes in file names, a branch and a message'(trial) {
    const { repo, step, unguarded } = trial
    const path = `a${ESCAPES}\n.js`
    unguarded('switch', '-qc', `b${WIDE_ESCAPES}`)
    repo.write({
      [path]: `// ${FIRST}\n// TODO ${ESCAPES}\n${CODE}// ${LAST}\n`,
      'package-lock.json': lockFile(ESCAPES),
    })
    unguarded('add', '--all')
    await fromCommitToPush(trial, `WIP ${ESCAPES}`)
    for (const command of ['review', 'changes', 'sast', 'deps', 'check', 'log']) await step(`ccg ${command} --json`)
    await step('ccg insights')
  },

  async 'escapes and 100 MB in the output of jobs'(trial) {
    configure(trial, { [`job${ESCAPES}`]: { run: `printf '${ESCAPES}'; exit 1`, hint: ESCAPES } })
    await trial.step('git commit -qm Change', { status: 1, says: [/failed/] })
    await trial.step('ccg run pre-commit', { status: 1, says: [/failed/] })
    configure(trial, { flood: { run: 'yes a line of output | head -c 100000000; echo the last line; exit 1' } })
    await trial.step('git commit -qm Change', { status: 1, says: [/the last line/], lengthy: true })
  },

  async 'escapes and 10 MB in the replies of models'({ repo, step, unguarded }) {
    let text = ESCAPES
    const server = await standIn(({ system }: { system: string }) =>
      system.includes('"rulings"')
        ? { rulings: [{ claim: 1, reason: text, real: true }] }
        : {
            message: `fix: ${text}`,
            findings: [{ file: 'a.js', line: 2, quote: 'return eval(', title: text, detail: text, severity: 'high' }],
          },
    )
    const env = { ...server.env('openai', 'deepseek'), CCG_MODE: 'quality', CCG_NO_CACHE: '1' }
    for (const reply of [ESCAPES, 'word '.repeat(2 ** 18), '{"a":['.repeat(2 ** 19)]) {
      text = reply
      repo.write({ 'a.js': `${CODE}// ${reply.length}\n` })
      unguarded('add', '--all')
      await step('ccg review', { env })
      await step('git commit -qm Change', { env })
      await step('ccg show', { status: 0 })
    }
    await step('ccg log', { status: 0 })
    await step('ccg export', { status: 0, lengthy: true })
    server.close()
  },
}

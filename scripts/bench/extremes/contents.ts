// Files that are too large or too deep. Each has a secret on its first line and another on its last.
import { BOTH_SECRETS, type Cases, FIRST, LAST, type Trial } from './trial.ts'

const MB = 2 ** 20
const DEPTH = 100_000

export const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join('')
const nested = (open: string, close: string, depth = DEPTH): string => `${open.repeat(depth)}1${close.repeat(depth)}`
const aliasBomb = (shape: (items: string) => string): string =>
  `a0: &a0 {x: 1}\n${lines(40, (at) => `a${at + 1}: &a${at + 1} ${shape(`*a${at}, `.repeat(9))}\n`)}`

type Frame = (body: string, first: string, last: string) => string
const commented =
  (mark: string): Frame =>
  (body, first, last) =>
    `${mark} ${first}\n${body}\n${mark} ${last}\n`
const inJson: Frame = (body, first, last) => `{"first": "${first}",\n"packages": ${body},\n"last": "${last}"}\n`
const frameFor = (path: string): Frame =>
  path.endsWith('.json') ? inJson : commented(/\.(?:[jt]s|go|rs|java|c)$/.test(path) ? '//' : '#')

const INPUTS: Record<string, () => Record<string, string>> = {
  'a 100 MB file': () => ({ 'big.js': lines(1000, (at) => `total += price(${at}) * rate\n`).repeat(4100) }),
  'a 10 MB line': () => ({ 'line.js': `run(${'token.key, '.repeat(MB - 95_000)})` }),
  'deep nesting in JSON, YAML and TOML': () => ({
    'package-lock.json': nested('{"dependencies":', '}'),
    'deep.json': `${nested('[', ']')}]`,
    'pnpm-lock.yaml': `a: ${nested('[', ']')}`,
    'deep.yml': `${'- '.repeat(DEPTH)}x`,
    'Cargo.lock': `a = ${nested('[', ']')}`,
    'nearly.toml': `[${'a.'.repeat(740_000)}a]`,
    'deep.toml': `[${'a.'.repeat(1.9 * MB)}a]`,
  }),
  // On many lines, or it would be passed over as minified.
  'deep nesting in code': () => ({
    'deep.js': `eval(${nested('f(\n', ')')})`,
    'deep.ts': `function f() ${nested('{\n', '}')}}`,
    'deep.py': `import os\nos.system(${nested('[\n', ']')})`,
    'deep.go': `package p\nvar x = ${'1+\n'.repeat(DEPTH)}1`,
    'Deep.java': `class Deep { Object f() { return a${'.b()\n'.repeat(DEPTH)}; } }`,
  }),
  'YAML alias bombs': () => ({
    'list.yml': aliasBomb((items) => `[${items}]`),
    'merge.yml': aliasBomb((items) => `{<<: [${items}]}`),
    'key.yml': `${aliasBomb((items) => `[${items}]`)}? *a40\n: x`,
    'pnpm-lock.yaml': `${aliasBomb((items) => `[${items}]`)}lockfileVersion: *a40`,
    'yarn.lock': `__metadata:\n  version: 8\n${aliasBomb((items) => `[${items}]`)}x@1: {version: *a40, resolution: *a40}`,
  }),
  'lock files of 10 MB': () => ({
    'package-lock.json': `[${'{},'.repeat(3.4 * MB)}{}]`,
    'uv.lock': lines(0.5 * MB, (at) => `[t${at}.a.b.c.d.e]\n`),
  }),
}

export const CONTENTS: Cases = Object.fromEntries(
  Object.entries(INPUTS).map(([name, make]) => [name, (trial: Trial) => throughEverything(trial, make())]),
)

async function throughEverything(trial: Trial, bodies: Record<string, string>): Promise<void> {
  const { repo, step, unguarded } = trial
  const stage = (first: string, last: string): void => {
    for (const [path, body] of Object.entries(bodies)) repo.write({ [path]: frameFor(path)(body, first, last) })
    unguarded('-c', 'core.compression=1', 'add', '--all')
  }
  stage(FIRST, LAST)
  await fromCommitToPush(trial)

  // Both sides change the first line, so that the merge driver gets a conflict in every file.
  for (const side of ['theirs', 'ours']) {
    unguarded('switch', '-qc', side, 'work')
    stage(side, LAST)
    unguarded('commit', '-qm', side)
  }
  await step('git merge theirs', { status: 1 })
}

/** Takes a staged change that holds both secrets through the commit, the reports and the push. */
export async function fromCommitToPush({ step, unguarded }: Trial, message = 'Change'): Promise<void> {
  const found = { status: 1, says: BOTH_SECRETS }
  await step(['git', 'commit', '-qm', message], found)
  await step('ccg review', found)
  await step('ccg changes --staged')
  await step('ccg sast --staged')
  await step('ccg deps --staged', { status: [0, 3] })
  unguarded('commit', '-qm', message)
  await step('ccg check', found)
  await step('git push -q origin HEAD', found)
  await step('ccg log', { status: 0 })
  await step('ccg show', { status: 0, lengthy: true })
  await step('ccg export', { status: 0, lengthy: true })
}

// Plants faults in real source files, one at a time, and counts those that the collateral check blocks or reports.
// The places are chosen by plain text search, which owes nothing to the code map.
//
//   tsx scripts/bench/collateral.ts [--each N] REPOSITORY...
import { readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { loadSettings } from '../../src/config/load.ts'
import { openRepo } from '../../src/git/repo.ts'
import { isGrave } from '../../src/records/finding.ts'
import { categorise, isSample } from '../../src/review/categories.ts'
import { applyRules } from '../../src/review/rules/apply.ts'
import { table } from '../../src/terminal/layout.ts'
import { SOURCE_GLOBS } from './edits.ts'
import { benchRepo } from './harness.ts'

type Sources = Map<string, string>

/** The file with the fault in it, null to delete it, or undefined when the fault has no place there. */
type Plant = (path: string, text: string, sources: Sources) => string | null | undefined

const DEFINITION =
  /^(?:(?:export )?(?:async )?function|def|func|pub fn|exports\.)\s?([A-Za-z]\w{4,})(?: = function ?\w*)? ?\(/gm

const replacing =
  (pattern: RegExp, replacement: string): Plant =>
  (_, text) =>
    pattern.test(text) ? text.replace(pattern, replacement) : undefined

/** Applies `change` at the first function that is defined only here, and that another file imports and calls. */
const atImported =
  (change: (text: string, name: string, end: number) => string | null): Plant =>
  (path, text, sources) => {
    for (const { 0: head, 1: name = '', index } of text.matchAll(DEFINITION)) {
      const users = [...sources].filter(([other, code]) => other !== path && code.includes(`${name}(`))
      const defined = [text, ...users.map(([, code]) => code)].flatMap((code) => [...code.matchAll(DEFINITION)])
      const imports = new RegExp(
        path.endsWith('.go')
          ? `^[^/"\\n]*\\b${basename(dirname(path))}\\.${name}\\(`
          : `^(?:(?:import|const|var) \\{[^}]*|from \\S+ import .*|use .*|var \\w+ = require\\(.*\\)\\.)\\b${name}\\b`,
        'm',
      )
      if (defined.filter((one) => one[1] === name).length > 1 || !users.some(([, code]) => imports.test(code))) continue
      return change(text, name, index + head.length)
    }
    return undefined
  }

const FAULTS: [name: string, rule: string, plant: Plant][] = [
  ['lost bracket', 'syntax', replacing(/^(\s+return [\w.]+\([\w, .]*)\)(;?)$/m, '$1$2')],
  ['lost quote', 'syntax', replacing(/^(\s+(?:return )?[\w.]+\("[\w :.]+)"([\w, .]*\);?)$/m, '$1$2')],
  [
    'lost value',
    'syntax',
    replacing(/^(\s+(?:const |let |int )?[\w.]+ :?= )[\w.]+\(\w*\)(;?\n\s*(?:if|return) )/m, '$1$2'),
  ],
  ['lost comma', 'syntax', replacing(/^(\s+return [\w.]+\(\w+),( \w+\);?)$/m, '$1$2')],
  ['misspelt keyword', 'syntax', replacing(/^(\s+)return( [a-z]\w*\.\w+\(\w*\);?)$/m, '$1retrun$2')],
  [
    'renamed export',
    'broken-import',
    atImported((text, name) => text.replace(new RegExp(`\\b${name}\\b`, 'g'), `${name}2`)),
  ],
  ['deleted file', 'broken-import', atImported(() => null)],
  [
    'new parameter',
    'stale-call',
    atImported((text, _, end) => `${text.slice(0, end)}${parameterFor(text)}${text.slice(end)}`),
  ],
]

const parameterFor = (text: string): string =>
  /^package \w+$/m.test(text) ? 'extra int, ' : /^pub fn/m.test(text) ? 'extra: u8, ' : 'extra, '

const { values, positionals } = parseArgs({
  options: { each: { type: 'string', default: '10' } },
  allowPositionals: true,
})
if (positionals.length === 0) throw new Error('usage: tsx scripts/bench/collateral.ts [--each N] REPOSITORY...')

const rows = [['repository', 'fault', 'planted', 'blocked', 'only reported', 'not checked']]
for (const source of positionals) {
  const scratch = benchRepo(resolve(source))
  const repo = openRepo(scratch.root, { ...scratch.env, CCG_COLLATERAL_TIMEOUT: '20' })
  const workspace = { repo, settings: await loadSettings(repo) }
  const paths = scratch
    .git('ls-files', ...SOURCE_GLOBS)
    .split('\n')
    .filter((path) => categorise(path) === 'code' && !isSample(path))
  const sources: Sources = new Map(paths.map((path) => [path, readFileSync(join(scratch.root, path), 'utf8')]))
  // Sorted by the end of the name, which spreads the faults over the folders.
  const shuffled = [...sources].sort(([a], [b]) =>
    [...a]
      .reverse()
      .join()
      .localeCompare([...b].reverse().join()),
  )
  for (const [name, rule, plant] of FAULTS) {
    const counts = { planted: 0, blocked: 0, reported: 0, unchecked: 0 }
    for (const [path, text] of shuffled) {
      if (counts.planted === Number(values.each)) break
      const faulty = plant(path, text, sources)
      if (faulty === undefined) continue
      scratch.write({ [path]: faulty ?? text })
      scratch.git(...(faulty === null ? ['rm', '--cached'] : ['add']), '--', path)
      const { findings, skipped } = await applyRules(workspace, { base: 'HEAD', tree: scratch.git('write-tree') })
      scratch.git('checkout', 'HEAD', '--', path)
      const caught = findings.filter((finding) => finding.source === `rule:${rule}`)
      counts.planted++
      if (caught.length > 0) counts[caught.some(({ severity }) => isGrave(severity)) ? 'blocked' : 'reported']++
      else if (skipped.length > 0) counts.unchecked++
      else console.log(`missed: ${name} in ${source} ${path}`)
    }
    if (counts.planted > 0) rows.push([source, name, ...Object.values(counts).map(String)])
  }
}
console.log(`\n${table(rows, 160).join('\n')}`)

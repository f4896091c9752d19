import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../../../src/files.ts'
import { resolveText } from '../../../src/merge/engine/resolve.ts'

const folder = scratchFolder()
const CONFLICT = /^<{31} .*\r?\n([\s\S]*?)^\|{31} .*\r?\n([\s\S]*?)^={31}\r?\n([\s\S]*?)^>{31} .*\r?\n/m

/** Real git's line merge, as segments. */
export function lineMerge(sides) {
  for (const side of ['base', 'ours', 'theirs']) writeFileSync(join(folder, side), sides[side])
  const options = { cwd: folder, encoding: 'utf8', env: { PATH: process.env.PATH }, maxBuffer: 1 << 26 }
  const { stdout } = spawnSync(
    'git',
    ['merge-file', '-p', '--diff3', '--marker-size=31', 'ours', 'base', 'theirs'],
    options,
  )
  const parts = stdout.split(CONFLICT)
  return parts.flatMap((text, i) => {
    if (i % 4 === 1) return [{ kind: 'open', ours: text, base: parts[i + 1], theirs: parts[i + 2] }]
    return i % 4 === 0 && text ? [{ kind: 'clean', text }] : []
  })
}

/** The engine's work on one file. The outcome is `clean` when git needed no help, else `safe`, `plausible` or `open`. */
export async function merge(path, sides) {
  const segments = await resolveText({ path, ...sides, lineMerge: lineMerge(sides) })
  const outcomes = segments.map((segment) => segment.confidence ?? segment.kind)
  const outcome = ['open', 'plausible', 'safe'].find((one) => outcomes.includes(one)) ?? 'clean'
  const text = segments
    .map(({ text, base, ours, theirs }) => text ?? `<<<<<<<\n${ours}|||||||\n${base}=======\n${theirs}>>>>>>>\n`)
    .join('')
  return { outcome, text, segments }
}

export const swapped = ({ base, ours, theirs }) => ({ base, ours: theirs, theirs: ours })

/** Four versions of a file from one: `«base¦ours¦theirs¦merged»` stands wherever they differ. */
export function versions(notation) {
  const [base, ours, theirs, merged] = [0, 1, 2, 3].map((i) =>
    notation.replace(/«([^»]*)»/g, (_, choices) => choices.split('¦')[i] ?? ''),
  )
  return { base, ours, theirs, merged }
}

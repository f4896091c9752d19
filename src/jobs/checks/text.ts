// Checks of white space. They read bytes as Latin-1, so that a fix leaves any encoding as it was.
import { join } from 'node:path'
import { git, splitNul } from '../../git/run.ts'
import { batches } from '../command.ts'
import type { HookCall } from '../job.ts'
import type { Step } from '../plan.ts'
import { readVersion, writeVersion } from '../worktree/version.ts'

// White space is content in patches and snapshots; the others are binary formats that may hold no NUL.
const EXACT = /\.(?:patch|diff|snap|pdf|tsv)$/i
const MARKDOWN = /\.(?:md|mdx|markdown)$/i
const NEEDS_CRLF = /\.(?:bat|cmd|sln)$/i
const TRAILING = /(?<![ \t])[ \t]+(?=\r?\n|$)/g

export const trailingWhitespace = (call: HookCall, step: Step): string[] =>
  tidy(call, step, 'trailing white space', (text, path) =>
    text.replace(TRAILING, (space, at) => {
      const isLineBreak = MARKDOWN.test(path) && space === '  ' && at > 0 && text[at - 1] !== '\n'
      return isLineBreak ? space : ''
    }),
  )

export const finalNewline = (call: HookCall, step: Step): string[] =>
  tidy(call, step, 'no newline at the end', (text) =>
    text === '' || text.endsWith('\n') ? text : text + (text.includes('\r\n') ? '\r\n' : '\n'),
  )

export function lineEndings(call: HookCall, step: Step): string[] {
  const { eol = 'lf' } = step.job.config
  // What counts is the committed form: with autocrlf, CRLF in the work tree is as it should be.
  const files = batches(step.files.filter((path) => !NEEDS_CRLF.test(path)))
    .flatMap((paths) => splitNul(git(call.repo, ['ls-files', '--eol', '-z', '--', ...paths])))
    .flatMap((line) => {
      const [, stored, attributes = '', path = ''] =
        /^i\/(lf|crlf|mixed) +w\/\S* +attr\/([^\t]*)\t(.*)$/s.exec(line) ?? []
      return stored && stored !== eol && !attributes.includes('-text') ? path : []
    })
  return tidy(call, { ...step, files }, `line ending is not ${eol.toUpperCase()}`, (text) =>
    text.replace(/\r?\n/g, eol === 'lf' ? '\n' : '\r\n'),
  )
}

/** Rewrites each text file that `mend` would change if the job fixes, and otherwise reports its first such line. */
function tidy({ repo }: HookCall, step: Step, problem: string, mend: (text: string, path: string) => string): string[] {
  return step.files.flatMap((path) => {
    const file = join(repo.root, path)
    const version = EXACT.test(path) ? undefined : readVersion(file)
    if (!version || version.bytes.includes(0)) return []
    const text = version.bytes.toString('latin1')
    const mended = mend(text, path)
    if (mended === text) return []
    if (!step.job.fix) return `${path}:${firstDifferingLine(text, mended)}: ${problem}`
    writeVersion(file, { ...version, bytes: Buffer.from(mended, 'latin1') })
    return []
  })
}

function firstDifferingLine(a: string, b: string): number {
  let line = 1
  for (let at = 0; a[at] === b[at]; at++) if (a[at] === '\n') line++
  return line
}

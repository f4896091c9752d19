import { readFileSync } from 'node:fs'
import { writeAtomic } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { splitLines, tryGit } from '../git/run.ts'

/** Adds lines to the message file as comments, in a place where git will strip them. */
export function addEditorComments(repo: Repo, file: string, lines: string[]): void {
  const config = tryGit(repo, ['config', '--get-regexp', '^(commit\\.cleanup|core\\.comment(char|string))$']) ?? ''
  const last = (key: string): string | undefined =>
    splitLines(config)
      .findLast((line) => line.startsWith(key))
      ?.replace(/^\S+ /, '')
  const cleanup = last('commit.cleanup')
  if (cleanup === 'whitespace' || cleanup === 'verbatim') return

  // As Latin-1, so that a message in any encoding comes back byte for byte.
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1')
  const message = readFileSync(file, 'latin1').split('\n')
  const chosen = asBytes(last('core.comment') ?? '#')
  const prefix = chosen === 'auto' ? message.findLast((line) => /^[#;@!$%^&|:]$/.test(line)) : chosen
  const scissors = message.findIndex((line) => line.startsWith(`${prefix} ------------------------ >8`))
  if (!prefix || (cleanup === 'scissors' && scissors < 0)) return

  // After git's opening paragraph, which with scissors lies below the cut.
  const paragraphEnd = message.indexOf(prefix, cleanup === 'scissors' ? scissors : 0)
  const at = paragraphEnd < 0 ? message.length : paragraphEnd
  message.splice(at, 0, prefix, ...lines.map((line) => `${prefix} ${asBytes(line)}`.replace(/ $/, '')))
  writeAtomic(file, Buffer.from(message.join('\n'), 'latin1'))
}

import { lstatSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { configHome } from '../config/locations.ts'
import { readText } from '../files.ts'
import { isTracked } from '../git/index-entries.ts'
import type { Repo } from '../git/repo.ts'
import { tryGit } from '../git/run.ts'
import { configValue, DRIVER } from './driver.ts'
import { changeIf, type Step } from './step.ts'
import { BOM, editTracked, readBytes, undoTracked } from './tracked-edits.ts'

const FILE = '.gitattributes'
const ENTRY = [
  '# ccg-hooks. Keep this first: later rules win. Without the driver, git merges as usual.',
  `* merge=${DRIVER}`,
]
const ANY_ENTRY = new RegExp(`^[^#\\n]*\\smerge=${DRIVER}(\\s|$)`, 'm')

/** Names the driver for the whole team. The entry goes first, so that every other rule in the repository wins. */
export const attributesStep: Step = {
  install(repo, { local }) {
    if (local || hasAttributesEntry(repo)) return []
    const reason = reasonToLeave(repo)
    if (reason) return [{ action: 'note', what: `${FILE} is left alone, because ${reason}.` }]
    editTracked(repo, FILE, join(repo.root, FILE), withEntry(readBytes(join(repo.root, FILE)) ?? ''))
    return [{ action: 'added', what: `"${ENTRY[1]}" to ${FILE}; commit it` }]
  },

  uninstall: (repo) =>
    undoTracked(repo, FILE, withoutEntry).flatMap((file) => changeIf(true, 'removed', `our entry from ${file}`)),
}

export const hasAttributesEntry = (repo: Repo): boolean => ANY_ENTRY.test(readText(join(repo.root, FILE)) ?? '')

/** The user's own attributes file, if it decides how some files merge. Any entry in a repository outranks it. */
export function personalMergeRules(repo: Repo): string | undefined {
  const named = tryGit(repo, ['config', '--type=path', 'core.attributesFile'])
  const file = named ? resolve(repo.root, named) : join(configHome(repo.env), 'git', 'attributes')
  return /^[^#\n]*\s([-!]?merge(=\S*)?|binary)(\s|$)/m.test(readText(file) ?? '') ? file : undefined
}

function reasonToLeave(repo: Repo): string | undefined {
  const stats = lstatSync(join(repo.root, FILE), { throwIfNoEntry: false })
  if (stats && !stats.isFile()) return 'it is not a plain file'
  if (!stats && isTracked(repo, FILE)) return 'it is tracked but not checked out'
  if (configValue(repo, 'merge.default') !== DRIVER) return 'an entry would outrank your merge.default'
  const personal = personalMergeRules(repo)
  return personal && `an entry would outrank your merge rules in ${personal}. The driver works without one`
}

function withEntry(content: string): string {
  const mark = content.startsWith(BOM) ? BOM : ''
  const newline = content.includes('\r\n') ? '\r\n' : '\n'
  return mark + ENTRY.map((line) => line + newline).join('') + content.slice(mark.length)
}

function withoutEntry(content: string): string {
  const mark = content.startsWith(BOM) ? BOM : ''
  const lines = content.slice(mark.length).split(/(?<=\n)/)
  return mark + lines.filter((line) => !ENTRY.includes(line.trimEnd())).join('')
}

// The part of a plan that shares files out among parallel builders.
import type { Repo } from '../../git/repo.ts'
import { pathMatcher } from '../../jobs/globs.ts'
import { trackedFiles } from './classify/project.ts'

export interface Subtask {
  name: string
  /** Paths, folders and globs. */
  files: string[]
}

const SECTION = /^#+ *subtasks *\n(.*?)(?=^#|$(?!\n))/ims
const ITEM = /^[-*+] +(?:\[ \] +)?(.*)/gm

/** The `- name: file, folder/, glob` lines under the heading "Subtasks". */
export const subtasksOf = (plan: string): Subtask[] =>
  Array.from((SECTION.exec(plan)?.[1] ?? '').matchAll(ITEM), ([, item = '']) => {
    const [name = '', ...rest] = item.split(':')
    const list = rest.join(':')
    const quoted = Array.from(list.matchAll(/`(.+?)`/g), ([, file = '']) => file)
    const files = quoted.length > 0 ? quoted : list.split(/,(?![^{]{0,200}\})/).map((file) => file.trim())
    return { name: name.replace(/[*`]/g, '').trim(), files: files.filter(Boolean) }
  })

/** Tests whether a subtask owns a path. Its entries are taken from the root. */
export const owns = ({ files }: Subtask): ((path: string) => boolean) =>
  pathMatcher(files.map((file) => (/^[!/]/.test(file) ? file : `/${file.replace(/^\.\//, '')}`)))

/** Why builders could not work side by side on these subtasks, if they could not. */
export function planProblem(repo: Repo, plan: string): string | undefined {
  const subtasks = subtasksOf(plan)
  if (subtasks.length === 0) return undefined
  const empty = subtasks.find(({ files }) => files.length === 0)
  if (empty) return `Subtask "${empty.name}" names no files. Write it as \`- name: file, folder/, glob\`.`
  const twice = subtasks.find(({ name }, index) => subtasks.findIndex((other) => other.name === name) < index)
  if (twice) return `Two subtasks are called "${twice.name}".`

  const tests = subtasks.map((subtask) => ({ name: subtask.name, test: owns(subtask) }))
  const named = subtasks.flatMap(({ files }) => files.map((file) => file.replace(/^\.?\//, '')))
  for (const path of [...named, ...trackedFiles(repo)]) {
    const [one, other] = tests.filter(({ test }) => test(path))
    if (one && other) return `Subtasks "${one.name}" and "${other.name}" both own ${path}. Give it to one of them.`
  }
  return undefined
}

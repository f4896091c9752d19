import { type GitPlace, git, splitNul } from './run.ts'

export interface IndexEntry {
  path: string
  mode: string
  id: string
}

export interface StagedFile {
  path: string
  /** The work tree differs from what is staged. */
  partly: boolean
}

export const isRegularFile = (mode: string): boolean => mode.startsWith('100')

/** Whether the index has this file, or any in this folder. */
export const isTracked = (place: GitPlace, path: string): boolean => git(place, ['ls-files', '--', path]) !== ''

/** Everything in the index, less the sides of conflicts. */
export const indexEntries = (place: GitPlace): IndexEntry[] =>
  splitNul(git(place, ['ls-files', '--stage', '-z'])).flatMap((line) => {
    const tab = line.indexOf('\t')
    const [mode = '', id = '', stage] = line.slice(0, tab).split(' ')
    return stage === '0' ? { path: line.slice(tab + 1), mode, id } : []
  })

export function setIndexEntries(place: GitPlace, entries: IndexEntry[]): void {
  const input = entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join('')
  git(place, ['update-index', '-z', '--index-info'], { input })
}

const STATUS = ['status', '--porcelain=v2', '-z', '--untracked-files=no', '--no-renames', '--ignore-submodules=all']
const STAGED_FILE = /^1 [AMT](.) \S+ \d+ 100\d+ \d+ \w+ \w+ (.*)$/s

/** The regular files that the next commit adds or changes. */
export const stagedFiles = (place: GitPlace): StagedFile[] =>
  splitNul(git(place, STATUS)).flatMap((line) => {
    const [, unstaged, path] = STAGED_FILE.exec(line) ?? []
    return path ? { path, partly: unstaged !== '.' } : []
  })

/** The tracked files whose content in the work tree is not the staged one. */
export const modifiedPaths = (place: GitPlace): string[] => splitNul(git(place, ['ls-files', '--modified', '-z']))

/** Paths as git's `-z --stdin` reads them. */
export const asNulList = (paths: string[]): string => paths.map((path) => `${path}\0`).join('')

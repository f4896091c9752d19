import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ScratchRepo } from '../support/scratch-repo.ts'

export interface Ending {
  status: number | null
  output: string
}

export interface Check {
  /** Throws when the promise is broken. */
  verify(repo: ScratchRepo, ending: Ending): void
  /** Breaks the promise after an undisturbed run, to prove that `verify` notices. */
  sabotage(repo: ScratchRepo, ending: Ending): void
}

export interface Scenario {
  prepare(repo: ScratchRepo): void
  /** The shell command that meets the fault. */
  command: string
  /** In order, once the fault is over. They include what a user would do next. */
  checks: Record<string, Check>
}

// Put together at run time, so that this repository holds nothing token-shaped.
export const TOKEN = ['ghp', 'Zq81mVx0TbK4nWc7RdY2sLh9FgJ3pAe6UoXi'].join('_')
export const LEAK = `export const token = '${TOKEN}'\n`

export const read = ({ root }: ScratchRepo, name: string): string | undefined =>
  existsSync(join(root, name)) ? readFileSync(join(root, name), 'utf8') : undefined

export function stage(repo: ScratchRepo, files: Record<string, string>): void {
  repo.write(files)
  repo.git('add', '--', ...Object.keys(files))
}

export function commit(repo: ScratchRepo, files: Record<string, string>, ...flags: string[]): void {
  stage(repo, files)
  repo.git('commit', '-qm', 'Work', ...flags)
}

/** A first commit, tagged `start`, and then the guard. */
export function guard(repo: ScratchRepo, files: Record<string, string>): void {
  commit(repo, files)
  repo.git('tag', 'start')
  repo.ccg('install', '--local')
}

export const numbered = (count: number): string => Array.from({ length: count }, (_, i) => `line ${i}\n`).join('')

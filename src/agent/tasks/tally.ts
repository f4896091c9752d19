// Lists that hooks add to while a task is active. Appending keeps hooks that run side by side from undoing each other.
import { appendFileSync, existsSync, mkdirSync, rmSync } from 'node:fs'
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { livePath } from './active.ts'

/** `edited`, `read`: paths. `briefed`: the paths in this turn's briefs. `attempts`, `turns`: see loops.ts. */
export type Tally = 'edited' | 'read' | 'briefed' | 'attempts' | 'turns' | 'claims'

export const tallied = (repo: Repo, name: Tally): string[] =>
  (readText(livePath(repo, name)) ?? '').split('\0').slice(0, -1)

export function tally(repo: Repo, name: Tally, items: string[]): void {
  mkdirSync(livePath(repo), { recursive: true })
  appendFileSync(livePath(repo, name), items.map((item) => `${item}\0`).join(''))
}

// Most turns have nothing to clear, and the first rmSync of a process takes 2 ms.
export function clearTally(repo: Repo, name: Tally): void {
  if (existsSync(livePath(repo, name))) rmSync(livePath(repo, name), { force: true })
}

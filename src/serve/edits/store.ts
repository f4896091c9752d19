// Changes are kept in the git directory, so that one can be reverted after a restart.
import { randomBytes } from 'node:crypto'
import { existsSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../../errors.ts'
import { listFolder, readText, writeAtomic } from '../../files.ts'
import { type Repo, worktreeState } from '../../git/repo.ts'
import { flush } from '../../journal.ts'
import { EDITS_FOLDER, type FileEdit, type StagedChange } from '../../records/edit.ts'

const KEPT_MS = 7 * 24 * 3600 * 1000

export function keepChange(repo: Repo, files: FileEdit[], notes: string[]): StagedChange {
  const change = { id: `c${randomBytes(4).toString('hex')}`, files, notes }
  writeAtomic(pathOf(repo, change.id), JSON.stringify(change), 0o600)
  flush(pathOf(repo, change.id))
  return change
}

export function loadChange(repo: Repo, id: string): StagedChange {
  const text = readText(pathOf(repo, id))
  if (text === undefined) throw new CcgError('usage', `There is no change ${id}.`, 'Stage the edit again.')
  return JSON.parse(text)
}

export const isApplied = (repo: Repo, id: string): boolean => existsSync(`${pathOf(repo, id)}.applied`)

export function setApplied(repo: Repo, id: string, applied: boolean): void {
  if (applied) writeAtomic(`${pathOf(repo, id)}.applied`, '')
  else rmSync(`${pathOf(repo, id)}.applied`, { force: true })
}

export const dropChange = (repo: Repo, id: string): void => rmSync(pathOf(repo, id))

export function forgetOldChanges(repo: Repo): void {
  const folder = worktreeState(repo, EDITS_FOLDER)
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (written < Date.now() - KEPT_MS) rmSync(path, { force: true })
  }
}

const pathOf = (repo: Repo, id: string): string => worktreeState(repo, EDITS_FOLDER, id)

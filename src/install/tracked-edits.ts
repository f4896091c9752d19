// Edits to files in the work tree, remembered so that uninstall takes back those of this clone and no teammate's.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { readJson } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { ensureFile, remove, removeLeftovers } from './disk.ts'
import { shownPath, wiringPath } from './layout.ts'
import { validate } from './tracked-edits.validate.js'

interface Edit {
  kind: string
  /** From the common git directory, so that it survives a move. */
  path: string
  /** Absent when we created the file. */
  before?: string
  after: string
}

const MANIFEST = 'edits.json'

/** A file with one character per byte, so that what an edit does not touch stays as it is in any encoding. */
export const readBytes = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'latin1') : undefined

/** UTF-8's byte-order mark, as `readBytes` gives it. */
export const BOM = '\xEF\xBB\xBF'

/** Takes our part out of a file that was edited since, given what it held before us. Undefined removes the file. */
export type Strip = (content: string, before?: string) => string | undefined

/**
 * Gives a file new content, as `readBytes` would return it. The edit is on record before it is made.
 * With `strip`, it may follow an earlier edit, and uninstall takes back both.
 */
export function editTracked(repo: Repo, kind: string, file: string, after: string, strip?: Strip): void {
  const [path, now] = [relative(repo.commonDir, file), readBytes(file)]
  const earlier = readEdits(repo).find((edit) => edit.kind === kind && edit.path === path)
  remember(repo, { kind, path, before: strip && earlier && now ? without(earlier, now, strip) : now, after })
  writeBytes(file, after)
}

/** Puts on record a file that another part of install has just created. */
export const rememberCreated = (repo: Repo, kind: string, file: string): void =>
  remember(repo, { kind, path: relative(repo.commonDir, file), after: readBytes(file) ?? '' })

/** Takes back the edits of one kind and returns the files changed. `strip` is for a file that was edited since. */
export function undoTracked(repo: Repo, kind: string, strip: Strip): string[] {
  return readEdits(repo)
    .filter((edit) => edit.kind === kind)
    .flatMap((edit) => {
      const file = resolve(repo.commonDir, edit.path)
      removeLeftovers(file)
      const now = readBytes(file)
      if (now === undefined) return []
      const restored = without(edit, now, strip)
      if (restored === undefined) remove(file)
      else writeBytes(file, restored)
      return restored === now ? [] : shownPath(repo, file)
    })
}

const without = ({ before, after }: Edit, now: string, strip: Strip): string | undefined =>
  now === after ? before : strip(now, before)

function writeBytes(file: string, content: string): void {
  const bytes = Buffer.from(content, 'latin1')
  if (existsSync(file)) ensureFile(realpathSync(file), bytes, statSync(file).mode)
  else ensureFile(file, bytes)
}

function remember(repo: Repo, edit: Edit): void {
  const others = readEdits(repo).filter(({ kind, path }) => kind !== edit.kind || path !== edit.path)
  ensureFile(wiringPath(repo, MANIFEST), JSON.stringify([...others, edit]))
}

// Without a record the edits stay, which harms nobody.
function readEdits(repo: Repo): Edit[] {
  const edits = readJson(wiringPath(repo, MANIFEST))
  return validate<Edit[]>(edits) ? edits : []
}

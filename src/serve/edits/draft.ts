import { editBypass } from '../../agent/guard/own-files.ts'
import { readToolCall } from '../../agent/hook/tools.ts'
import type { CodeMap } from '../../codemap/code-map.ts'
import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { ignoredAmong } from '../../git/search.ts'
import type { FileEdit, StagedChange } from '../../records/edit.ts'
import { changedLines } from './diff.ts'
import { readSource, Source, type Splice } from './source.ts'
import { isApplied, keepChange, loadChange } from './store.ts'
import { newProblem } from './syntax.ts'

const MASK = '[REDACTED]'

/** A change in the making: the files on disk, under the edits made so far. */
export class Draft {
  readonly repo: Repo
  readonly map: CodeMap
  readonly notes: string[] = []
  readonly #files = new Map<string, Pick<FileEdit, 'before' | 'after'>>()

  /** With `onTopOf`, it starts from that staged change. */
  constructor(repo: Repo, map: CodeMap, onTopOf?: string) {
    this.repo = repo
    this.map = map
    if (onTopOf === undefined) return
    if (isApplied(repo, onTopOf)) throw new CcgError('usage', `${onTopOf} is applied already.`, 'Leave out `change`.')
    const { files, notes } = loadChange(repo, onTopOf)
    for (const file of files) this.#files.set(file.path, file)
    this.notes.push(...notes)
  }

  /** Undefined when there is no such file. */
  read(path: string): Source | undefined {
    const staged = this.#files.get(path)
    if (staged) return new Source(path, staged.after)
    const source = readSource(this.repo, path)
    if (this.map.blobId(path) === undefined && ignoredAmong(this.repo, [path]).size > 0) {
      throw new CcgError('usage', `${path} is off limits: git ignores it.`)
    }
    return source
  }

  /** Whether a line of the file on disk is still somewhere in it. */
  keepsLine(path: string, line: number): boolean {
    const { before, after = '' } = this.#files.get(path) ?? {}
    return before === undefined || after.includes(new Source(path, before).line(line))
  }

  edit(source: Source, splices: Splice[]): void {
    const { path, content, isExact } = source
    if (!isExact) throw new CcgError('usage', `${path} is not UTF-8, so it cannot be edited byte for byte.`)
    const { before } = this.#files.get(path) ?? { before: content }
    this.#files.set(path, { before, after: source.spliced(splices) })
  }

  create(path: string, content: string): void {
    this.#files.set(path, { before: undefined, after: content })
  }

  /** Checks the edits and keeps them for `applyChange`. */
  async stage(): Promise<StagedChange> {
    const files = [...this.#files]
      .filter(([, { before, after }]) => before !== after)
      .map(([path, { before, after }]) => ({ path, before, after, lines: changedLines({ before, after }) }))
    if (files.length === 0) throw new CcgError('usage', 'That would change nothing.')
    for (const file of files) await this.#check(file)
    return keepChange(this.repo, files, this.notes)
  }

  async #check({ path, before = '', after }: FileEdit): Promise<void> {
    const refuse = (reason: string, ...hints: string[]): CcgError =>
      new CcgError('blocked', `Nothing was staged: ${reason}.`, ...hints)
    const bypass = await editBypass(this.repo, readToolCall('Write', { file_path: path, content: after }))
    if (bypass) throw refuse(bypass)
    if (after.split(MASK).length > before.split(MASK).length) {
      throw refuse(`${MASK} only masks a secret in answers, and would overwrite it`, 'Edit around it with edit_text.')
    }
    if (Buffer.from(after).toString() !== after) throw refuse('the new text holds half a surrogate pair')
    const problem = await newProblem(this.repo, path, new Source(path, before).text, new Source(path, after).text)
    if (problem) throw refuse(`it would break the syntax of ${path} at line ${problem.line}: ${problem.reason}`)
  }
}

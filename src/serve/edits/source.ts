import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { countUpTo } from '../../codemap/extract/scope.ts'
import type { Position } from '../../codemap/facts.ts'
import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { inspectFile } from './paths.ts'

const MAX_MEGABYTES = 4
const BOM = '\ufeff'

/** Text that replaces a stretch of a source. */
export interface Splice {
  start: number
  end: number
  text: string
}

/** A file's content, and the places in it as the map counts them. */
export class Source {
  readonly path: string
  /** With any byte-order mark. */
  readonly content: string
  /** Without it. Offsets count from here. */
  readonly text: string
  /** Whether `content` gives back the file's bytes. */
  readonly isExact: boolean
  #lineStarts: number[] | undefined

  constructor(path: string, content: string, isExact = true) {
    this.path = path
    this.content = content
    this.text = content.startsWith(BOM) ? content.slice(1) : content
    this.isExact = isExact
  }

  offsetOf({ line, column }: Position): number {
    return (this.#starts[line - 1] ?? this.text.length) + column
  }

  lineAt(offset: number): number {
    return countUpTo(this.#starts, (start) => start <= offset)
  }

  /** Where the line around an offset starts. */
  lineStart(offset: number): number {
    return this.#starts[this.lineAt(offset) - 1] ?? 0
  }

  /** Without its ending. */
  line(number: number): string {
    return this.text.slice(this.#starts[number - 1] ?? this.text.length, this.#starts[number]).replace(/\r?\n$/, '')
  }

  /** The line ending in use around an offset. A file may mix them. */
  endingAt(offset: number): string {
    const next = this.text.indexOf('\n', offset)
    return this.text[(next < 0 ? this.text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n'
  }

  /** The content after some splices, which do not overlap. */
  spliced(splices: Splice[]): string {
    let [content, at] = [this.content.startsWith(BOM) ? BOM : '', 0]
    for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
      content += this.text.slice(at, start) + text
      at = end
    }
    return content + this.text.slice(at)
  }

  get #starts(): number[] {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)]
    return this.#lineStarts
  }
}

/** Undefined when there is no such file. Throws for one that is off limits, too large or not text. */
export function readSource(repo: Repo, path: string): Source | undefined {
  const stats = inspectFile(repo, path)
  if (!stats) return undefined
  if (stats.size > MAX_MEGABYTES * 2 ** 20) throw new CcgError('usage', `${path} is over ${MAX_MEGABYTES} MB.`)
  const bytes = readFileSync(join(repo.root, path))
  if (bytes.subarray(0, 8000).includes(0)) throw new CcgError('usage', `${path} is not UTF-8 text.`)
  return new Source(path, bytes.toString(), isUtf8(bytes))
}

/** Like `readSource`, for a search that passes over what it may not read. */
export function trySource(repo: Repo, path: string): Source | undefined {
  try {
    return readSource(repo, path)
  } catch (error) {
    if (error instanceof CcgError) return undefined
    throw error
  }
}

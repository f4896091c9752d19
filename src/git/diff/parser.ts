import { CcgError } from '../../errors.ts'
import { FileBuilder } from './file-builder.ts'
import { countNewlines } from './lines.ts'
import type { BlockVisitor, FileDiff } from './types.ts'

/** A commit's id comes before its files. */
export type DiffEvent = FileDiff | string

type LineKind = 'added' | 'removed' | 'kept' | 'gone'

const RAW_RECORD = /(:+[0-9a-f ]+ (?:(R\d+)|[A-Z]+))\0([^\0]*)\0/y
const COMMIT_ID = /([0-9a-f]{40,64})\0/y
const END_OF_RUN = { added: /\n[^+]/g, removed: /\n[^-]/g }

/**
 * Reads `diff-tree --raw -z -p` in chunks of any size. Names come from the raw records alone, which git never quotes;
 * the patches follow in the same order.
 */
export class DiffParser {
  private readonly visit: BlockVisitor
  private events: DiffEvent[] = []
  private unread = ''
  /** The current commit's files; those before `next` are finished or being read. */
  private records: FileBuilder[] = []
  private next = 0
  private current?: FileBuilder
  /** Whether these are the files of a merge, of which git prints only some. */
  private combined = false
  /** Signs before each line, one per parent; 0 outside a hunk. */
  private columns = 0
  /** Set while a chunk has ended in the middle of a line. */
  private unfinished?: LineKind

  constructor(visit: BlockVisitor) {
    this.visit = visit
  }

  feed(chunk: Buffer): DiffEvent[] {
    const text = this.unread + chunk.toString('latin1')
    let at = 0
    while (at < text.length) {
      const end = this.step(text, at)
      if (end <= at) break
      at = end
    }
    this.unread = text.slice(at)
    return this.events.splice(0)
  }

  end(): DiffEvent[] {
    if (this.unread !== '' || this.unfinished) throw new CcgError('failed', 'The patch from git ends in mid-line.')
    this.finishUpTo(this.records.length)
    return this.events
  }

  /** Reads one item and returns where it ends, or no more than `at` when it is not all here yet. */
  private step(text: string, at: number): number {
    const first = text.charAt(at)
    if (this.unfinished || (this.columns > 0 && '+- '.includes(first))) return this.readLines(text, at)
    if (first === '\0') return at + 1
    if (first === ':') return this.readRecord(text, at)
    COMMIT_ID.lastIndex = at
    const commit = COMMIT_ID.exec(text)?.[1]
    if (commit) {
      this.finishUpTo(this.records.length)
      this.records = []
      this.next = 0
      this.events.push(commit)
      return COMMIT_ID.lastIndex
    }
    const end = text.indexOf('\n', at) + 1
    if (end > 0) this.readHeader(text.slice(at, end))
    return end
  }

  private readRecord(text: string, at: number): number {
    RAW_RECORD.lastIndex = at
    const [, record, renamed, name] = RAW_RECORD.exec(text) ?? []
    if (record === undefined || name === undefined) return at
    const afterName = RAW_RECORD.lastIndex
    const end = renamed ? text.indexOf('\0', afterName) + 1 : afterName
    if (end === 0) return at
    this.combined = record.startsWith('::')
    this.records.push(new FileBuilder(record, renamed ? [name, text.slice(afterName, end - 1)] : [name], this.visit))
    return end
  }

  private readHeader(line: string): void {
    if (line.startsWith('@@')) {
      const file = this.reading()
      file.endBlock()
      file.line = Number(/ \+(\d+)/.exec(line)?.[1])
      this.columns = line.indexOf(' ') - 1
    } else if (line.startsWith('\\')) {
      this.reading().dropNewline()
    } else if (line.startsWith('diff ')) {
      this.columns = 0
      if (this.combined) return
      if (!this.current?.sections) this.start(this.next)
      this.reading().sections--
    } else if (this.combined && line.startsWith('index ')) {
      let index = this.next
      while (index < this.records.length && `${this.records[index]?.index}\n` !== line) index++
      this.start(index)
    }
  }

  private readLines(text: string, at: number): number {
    const file = this.reading()
    const start = this.unfinished ? at : at + this.columns
    if (start > text.length) return at
    const kind = this.unfinished ?? kindOf(text.slice(at, start))
    const end = this.endOfLines(text, start, kind)
    const printed = text.slice(at, end)
    if (kind === 'added') file.add(text.slice(start, end).replaceAll('\n+', '\n'))
    else file.endBlock()
    if (kind === 'removed') file.remove(text.slice(start, end).replaceAll('\n-', '\n'))
    if (kind === 'kept') file.line += countNewlines(printed)
    if (kind === 'added' || kind === 'removed') file.note(printed)
    this.unfinished = printed.endsWith('\n') ? undefined : kind
    return end
  }

  // Outside a merge, all the lines with one sign are taken at once: most of a large patch is such runs.
  private endOfLines(text: string, start: number, kind: LineKind): number {
    if (this.columns > 1 || kind === 'kept' || kind === 'gone') return text.indexOf('\n', start) + 1 || text.length
    const pattern = END_OF_RUN[kind]
    pattern.lastIndex = start
    return pattern.test(text) ? pattern.lastIndex - 1 : text.length
  }

  private reading(): FileBuilder {
    if (!this.current) throw new CcgError('failed', 'Git printed a patch for a file that it did not list as changed.')
    return this.current
  }

  private start(index: number): void {
    this.finishUpTo(index)
    this.current = this.records[this.next++]
  }

  private finishUpTo(index: number): void {
    if (this.current) this.events.push(this.current.finish())
    this.current = undefined
    this.columns = 0
    for (const passed of this.records.slice(this.next, index)) {
      if (!this.combined) throw new CcgError('failed', `Git lists ${passed.file.path} as changed but gave no patch.`)
      this.events.push(passed.finish())
    }
    this.next = index
  }
}

// In a merge, a line is added or removed only if that is so against every parent.
function kindOf(signs: string): LineKind {
  if (signs.includes('-')) return signs.includes(' ') ? 'gone' : 'removed'
  return signs.includes(' ') ? 'kept' : 'added'
}

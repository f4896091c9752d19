import { createHash, type Hash } from 'node:crypto'
import { countNewlines } from './lines.ts'
import type { BlockVisitor, FileDiff } from './types.ts'

const BLOCK_BYTES = 1 << 20
const STATUSES: Record<string, FileDiff['status']> = { A: 'added', D: 'deleted', R: 'renamed' }

/** Builds one file's diff from its raw record and then its changed lines. Strings come in as bytes (latin1). */
export class FileBuilder {
  readonly file: FileDiff
  /** The object ids as a patch's `index` line gives them. */
  readonly index: string
  /** How many `diff` headers git has yet to print: a change of type is a deletion and then an addition. */
  sections: number
  /** The number of the next line in the new version. */
  line = 1
  private readonly identity: string
  private readonly visit: BlockVisitor
  private hash?: Hash
  private lastSign = 0
  private block = { line: 0, bytes: '', continues: false }

  constructor(record: string, names: string[], visit: BlockVisitor) {
    const fields = record.replace(/^:+/, '').split(' ')
    const letters = fields.pop() as string
    const modes = fields.slice(0, fields.length / 2)
    const ids = fields.slice(fields.length / 2)
    const id = ids.pop() as string
    const oldBlobs = ids.filter(exists)
    const merged = !exists(id) ? 'D' : oldBlobs.length === 0 ? 'A' : 'M'
    this.file = {
      path: fromBytes(names.at(-1) as string),
      ...(names.length > 1 && { oldPath: fromBytes(names[0] as string) }),
      status: STATUSES[ids.length > 1 ? merged : letters.charAt(0)] ?? 'modified',
      mode: modes.at(-1) as string,
      oldMode: modes[0] as string,
      ...(exists(id) && { blob: id }),
      oldBlobs,
      binary: false,
      blocks: [],
      added: 0,
      removed: 0,
      growth: 0,
      digest: '',
    }
    this.index = `index ${ids.join(',')}..${id}`
    this.sections = letters === 'T' ? 2 : 1
    this.identity = [...names, ...modes].join('\0')
    this.visit = visit
  }

  /** Added bytes without their signs, which may start or end in mid-line. */
  add(bytes: string): void {
    if (this.block.bytes.length > BLOCK_BYTES) this.endBlock(true)
    if (this.block.bytes === '') this.block.line = this.line
    this.block.bytes += bytes
    const lines = countNewlines(bytes)
    this.line += lines
    this.file.added += lines
    this.file.growth += bytes.length
    this.lastSign = 1
  }

  /** Removed bytes without their signs. */
  remove(bytes: string): void {
    this.file.removed += countNewlines(bytes)
    this.file.growth -= bytes.length
    this.lastSign = -1
  }

  /** Any piece of a changed line, as git printed it. */
  note(printed: string): void {
    this.file.binary ||= printed.includes('\0')
    this.hash ??= createHash('sha256')
    this.hash.update(printed, 'latin1')
  }

  /** Takes back the newline that git put after a last line which has none. */
  dropNewline(): void {
    this.note('\\')
    this.file.growth -= this.lastSign
    this.block.bytes = this.block.bytes.slice(0, -1)
  }

  endBlock(cut = false): void {
    const { line, bytes, continues } = this.block
    // A cut falls before a character, not inside one.
    const end = cut ? bytes.length - (/[\xc0-\xff][\x80-\xbf]*$/.exec(bytes.slice(-4))?.[0].length ?? 0) : bytes.length
    this.block = { line: this.line, bytes: bytes.slice(end), continues: cut }
    if (bytes !== '') this.visit(this.file, { line, text: fromBytes(bytes.slice(0, end)), continues })
  }

  finish(): FileDiff {
    this.endBlock()
    const { file } = this
    if (file.binary) file.added = file.removed = 0
    const hash = (!file.binary && this.hash) || createHash('sha256')
    file.digest = hash.update(`\0${this.identity}\0${file.binary ? this.index : ''}`, 'latin1').digest('hex')
    this.hash = undefined
    return file
  }
}

const exists = (id: string): boolean => /[^0]/.test(id)

const fromBytes = (bytes: string): string => Buffer.from(bytes, 'latin1').toString()

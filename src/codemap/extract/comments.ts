import type { Node } from './tree.ts'

const MAX_SUMMARY = 160
const MARKS = /^\s*(?:\/\*+!?|\/\/+!?|#+|\*+(?!\/)|[rRuU]?(?:"""|'''|["']))?\s*|\s*(?:\*+\/|"""|''')\s*$/g

/** A file's comments, and which code each one stands above. */
export class Comments {
  readonly all: Node[]
  /** By the offset of what follows it. */
  readonly #before = new Map<number, Node>()

  constructor(comments: Node[]) {
    this.all = comments
    const gap = /[ \t\r]*\n?[ \t]*/y
    for (const comment of comments) {
      const { source, end } = comment
      // Some grammars count the line's end as part of the comment.
      gap.lastIndex = source[end - 1] === '\n' ? end - 1 : end
      gap.test(source)
      const trailsCode = source.slice(end - 1, gap.lastIndex).includes('\n') && !startsLine(comment)
      if (!trailsCode) this.#before.set(gap.lastIndex, comment)
    }
  }

  /** The comment that ends just before an offset, with no blank line between. */
  before(offset: number): Node | undefined {
    return this.#before.get(offset)
  }

  /** The unbroken run of comments that ends there, in order. */
  above(offset: number): Node[] {
    const run: Node[] = []
    for (let comment = this.before(offset); comment; comment = this.before(comment.start)) run.push(comment)
    return run.reverse()
  }
}

/** A comment's or docstring's lines without its marks. */
export const linesOf = (text: string): string[] =>
  text.split('\n').map((line) => line.slice(0, 2000).trim().replace(MARKS, ''))

/** The first sentence of some documentation. */
export function summarise(text: string): string | undefined {
  const lines = linesOf(text.slice(0, 2000)).map((line) => line.replace(/<\/?summary>/g, '').trim())
  const prose = lines.filter((line) => !/^(?:ccc:|eslint|biome-|prettier-|go:|nolint|[-=*#/]{3})/.test(line))
  const [paragraph = ''] = prose
    .join('\n')
    .trim()
    .split(/\n\n|(?:^|\n)(?:@|:\w+|<\w+[ >])/, 1)
  const [sentence = ''] = paragraph.replace(/\s+/g, ' ').split(/(?<=[.!?。]) (?![a-z])/, 1)
  return sentence || undefined
}

export const shorten = (text: string, length = MAX_SUMMARY): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text

function startsLine({ source, start }: Node): boolean {
  let at = start - 1
  while (source[at] === ' ' || source[at] === '\t') at--
  return at < 0 || source[at] === '\n'
}

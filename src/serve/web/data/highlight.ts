import { linesOf } from '../../../review/models/excerpt.ts'
import { languageOf } from '../../../syntax/languages.ts'
import { type Node, parserFor } from '../../../syntax/parser.ts'
import { safe } from '../../../terminal/safe.ts'

export type Span = [text: string, colour?: string]

// Grammars agree on these words in the names of their nodes.
const COLOURS: [type: RegExp, colour: string][] = [
  [/comment$/, 'comment'],
  [/^(?:\w+_)?(?:string|string_literal|char_literal|rune_literal|regex)$/, 'string'],
  [/^(?:number|integer|float|true|false|null|none|nil|undefined|\w*(?:int|integer|float|number)_literal)$/, 'number'],
  [/^(?:type_identifier|primitive_type|predefined_type)$/, 'type'],
]
const MOST_COLOURED = 400_000
const LONGEST_LINE = 1000

/** Each line in coloured parts, with control and direction characters spelt out. */
export async function highlight(path: string, text: string): Promise<Span[][]> {
  const language = text.length <= MOST_COLOURED ? languageOf(path) : undefined
  const tree = language && (await parserFor(language)).parse(text)
  const lines: Span[][] = [[]]
  let at = 0
  const takeUpTo = (end: number, colour?: string): void => {
    for (const [index, part] of text.slice(at, end).split('\n').entries()) {
      if (index > 0) lines.push([])
      const shown = safe(part.replace(/\r$/, '').slice(0, LONGEST_LINE)) + (part.length > LONGEST_LINE ? '…' : '')
      if (shown) lines.at(-1)?.push(colour ? [shown, colour] : [shown])
    }
    at = Math.max(at, end)
  }
  const waiting = tree ? [tree.rootNode] : []
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const colour = colourOf(node)
    if (colour) {
      takeUpTo(node.startIndex)
      takeUpTo(node.endIndex, colour)
    } else for (const child of node.children.toReversed()) waiting.push(child)
  }
  takeUpTo(text.length)
  tree?.delete()
  return lines.slice(0, linesOf(text).length)
}

function colourOf({ type, isNamed }: Node): string | undefined {
  if (isNamed) return COLOURS.find(([pattern]) => pattern.test(type))?.[1]
  return /^#?[a-z]{2,}$/.test(type) ? 'keyword' : undefined
}

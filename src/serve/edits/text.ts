import { CcgError } from '../../errors.ts'
import type { Draft } from './draft.ts'
import { withEnding } from './layout.ts'

export interface TextEdit {
  /** Empty to write a file that is new or empty. */
  old: string
  new: string
  /** Replace every occurrence. */
  all?: boolean
}

const MOST_LISTED = 20

/** Replaces exact text, whichever line endings the file has. */
export function replaceText(draft: Draft, path: string, { old, new: text, all }: TextEdit): void {
  const source = draft.read(path)
  if (!source && old !== '') throw new CcgError('usage', `${path} does not exist.`, 'To create it, leave `old` empty.')
  if (!source) {
    draft.create(path, text)
    return
  }
  if (old === '' && source.text !== '') throw new CcgError('usage', `${path} exists, so \`old\` cannot be empty.`)

  const spans = old === '' ? [{ start: 0, end: 0 }] : occurrences(source.text, withEnding(old, '\n'))
  if (spans.length === 0) {
    throw new CcgError('blocked', `That text is not in ${path}.`, 'It must match exactly, indentation included.')
  }
  if (spans.length > 1 && !all) {
    const lines = spans.slice(0, MOST_LISTED).map(({ start }) => source.lineAt(start))
    const message = `That text is in ${path} ${spans.length} times, at lines ${lines.join(', ')}.`
    throw new CcgError('blocked', message, 'Give more of it, or pass all.')
  }
  draft.edit(
    source,
    spans.map((span) => ({ ...span, text: withEnding(text, source.endingAt(span.start)) })),
  )
}

function occurrences(text: string, wanted: string): { start: number; end: number }[] {
  const plain = withEnding(text, '\n')
  const spans = []
  let [inPlain, inText] = [0, 0]
  const offsetOf = (target: number): number => {
    for (; inPlain < target; inPlain++) inText += text.startsWith('\r\n', inText) ? 2 : 1
    return inText
  }
  for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + wanted.length)) {
    spans.push({ start: offsetOf(at), end: offsetOf(at + wanted.length) })
  }
  return spans
}

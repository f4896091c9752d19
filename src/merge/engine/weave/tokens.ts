import type { Profile } from '../../../syntax/profile.ts'
import { placesOf, render, type Segment, type Side } from '../segments.ts'
import type { Span } from '../spans.ts'

export interface Token {
  /** Its place among the tokens of its side. */
  index: number
  kind: 'word' | 'mark' | 'string' | 'comment' | 'end'
  text: string
  /** Equal for tokens that differ only in style. */
  key: string
  /** The white space before it. The first token's starts with the newline that ends the line above. */
  gap: string
  /** The rest of a string that began on an earlier line: its indentation is content. */
  verbatim: boolean
}

/** A conflict's sides as tokens. Each list closes with an `end` token, which holds the trailing white space. */
export type TokenSides = Record<Side, Token[]>

interface Literal extends Span {
  kind: 'string' | 'comment'
}

const CODE_TOKEN =
  /v?\d+(?:\.\d+)+(?:[-+.]?\w)*|[\w$\u00c0-\uffff]+|[-=!<>+*/%&|^:]=+|\+\+|--|&&|\|\||[-=]>|::|\.{3}|[^ \t\r\n]/g
const PROSE_TOKEN = /[^ \t\r\n]+/g

export const startsLine = (token: Token): boolean => token.gap.includes('\n')
export const indentOf = (token: Token): string => token.gap.slice(token.gap.lastIndexOf('\n') + 1)
export const textOf = (tokens: Token[]): string => tokens.map(({ gap, text }) => gap + text).join('')
export const keyOf = (tokens: Token[]): string => tokens.map(({ key }) => key).join(' ')

export const isBalanced = (tokens: Token[]): boolean =>
  tokens.filter(({ text }) => /^[([{]$/.test(text)).length === tokens.filter(({ text }) => /^[)\]}]$/.test(text)).length

/** Tokens grouped by line. */
export function linesOf(tokens: Token[]): Token[][] {
  const lines: Token[][] = []
  for (const token of tokens) {
    if (startsLine(token) || lines.length === 0) lines.push([token])
    else lines.at(-1)?.push(token)
  }
  return lines
}

/** Reads the segment at an index as tokens. The whole file is scanned first, as a conflict can start inside a string. */
export function tokeniseConflicts(segments: Segment[], profile: Profile): (index: number) => TokenSides {
  const reader = (side: Side): ((index: number) => Token[]) => {
    const [file, places] = [render(segments, side), placesOf(segments, side)]
    const literals = findLiterals(file, profile)
    return (index) => {
      const { start, end } = places[index] as Span
      const inside = literals.filter((literal) => literal.end > start && literal.start < end)
      return tokenise(file, start, end, inside, profile)
    }
  }
  const [base, ours, theirs] = [reader('base'), reader('ours'), reader('theirs')]
  return (index) => ({ base: base(index), ours: ours(index), theirs: theirs(index) })
}

export const withoutComments = (text: string, profile: Profile): string =>
  profile.comment ? text.replace(literalPattern(profile), (literal, comment) => (comment ? '' : literal)) : text

export const withoutLiterals = (text: string, profile: Profile): string => text.replace(literalPattern(profile), ' ')

const literalPattern = ({ comment, string }: Profile): RegExp =>
  new RegExp(`(${comment?.source ?? '(?!)'})|${string?.source ?? '(?!)'}`, 'gm')

const findLiterals = (text: string, profile: Profile): Literal[] =>
  Array.from(text.matchAll(literalPattern(profile)), (match) => ({
    kind: match[1] === undefined ? 'string' : 'comment',
    start: match.index,
    end: match.index + match[0].length,
  }))

function tokenise(file: string, start: number, end: number, literals: Literal[], profile: Profile): Token[] {
  const tokens: Token[] = []
  let done = start
  const add = (kind: Token['kind'], at: number, text: string, verbatim = false): void => {
    const gap = (tokens.length === 0 ? '\n' : '') + file.slice(done, at)
    tokens.push({ index: tokens.length, kind, text, key: keyFor(kind, text, profile), gap, verbatim })
    done = at + text.length
  }
  const addCode = (from: number, to: number): void => {
    for (const { 0: text, index } of file.slice(from, to).matchAll(profile.prose ? PROSE_TOKEN : CODE_TOKEN))
      add(/[\w$\u00c0-\uffff]/.test(text) ? 'word' : 'mark', from + index, text)
  }
  let at = start
  for (const literal of literals) {
    const from = Math.max(literal.start, start)
    addCode(at, from)
    at = Math.min(literal.end, end)
    const pieces = literal.kind === 'string' ? /^.+|^(?=\r?\n)/gm : /\S+/g
    for (const { 0: text, index } of file.slice(from, at).matchAll(pieces))
      add(literal.kind, from + index, text, literal.kind === 'string' && from + index > literal.start)
  }
  addCode(at, end)
  add('end', end, '')
  return tokens
}

function keyFor(kind: Token['kind'], text: string, { eitherQuote }: Profile): string {
  // Code that was commented out is not the same code.
  if (kind === 'comment') return `${text}\x01`
  if (kind === 'end') return '\0'
  return kind === 'string' && eitherQuote ? text.replace(/^'([^'"\\]*)'$/, '"$1"') : text
}

// What `both-added` knows about lists with one entry to a line, such as imports and dependencies.
import { type Draft, type Edit, type Piece, piecesOf, type Settlement, tokensOf } from '../weave/draft.ts'
import { indentOf, keyOf, linesOf, startsLine, type Token, textOf } from '../weave/tokens.ts'

const IMPORT = /^(import|from|use|using|# include)\b|^"/
const LONE_NAME = /^\w+( ,)?$/
const SETTING_NAME = /^["']?(\w[\w./-]*|@[\w./-]+)/

/** Keeps each entry once, and two sorted additions stay sorted. Undefined unless both sides added such entries. */
export function unionOfEntries(a: Edit, b: Edit, draft: Draft): Settlement | undefined {
  const [ours, theirs] = [entriesOf(a), entriesOf(b)]
  if (!ours || !theirs || isCommaLed(a) !== isCommaLed(b)) return undefined
  const key = (entry: Piece[]): string => keyOf(tokensOf(entry))
  const seen = new Set(ours.map(key))
  const entries = [...ours, ...theirs.filter((entry) => !seen.has(key(entry)))]
  const name = (entry: Piece[] = []): string => sortName(tokensOf(entry).slice(isCommaLed(a) ? 1 : 0), draft)
  const isSorted = (side: Piece[][]): boolean => side.every((entry, i) => name(side[i - 1]) <= name(entry))
  if (entries.every(name) && isSorted(ours) && isSorted(theirs)) entries.sort((x, y) => (name(x) < name(y) ? -1 : 1))
  return { pieces: entries.flat(), unordered: [entries.flat()] }
}

/** Entries after the last of a list that has no closing comma: each brings the comma before it. */
const isCommaLed = ({ added }: Edit): boolean => added[0]?.text === ',' && added.at(-1)?.text !== ','

function entriesOf(edit: Edit): Piece[][] | undefined {
  const lead = isCommaLed(edit) ? 1 : 0
  const lines = linesOf(edit.added.slice(lead))
  const first = lines[0]?.[0]
  if (!first || !startsLine(first) || !startsLine(edit.next)) return undefined
  const isEntry = (line: Token[], i: number): boolean =>
    (i === 0 || line[0]?.gap === `\n${indentOf(first)}` || line[0]?.gap === `\r\n${indentOf(first)}`) &&
    !/^[@#[/*]|[[({]$/.test(keyOf(line).replace(/^# include/, '')) &&
    (lead === 0 || i === lines.length - 1 || line.at(-1)?.text === ',')
  if (!lines.every(isEntry)) return undefined
  const pieces = piecesOf(edit)
  return lines.map((line, i) => pieces.splice(0, line.length + (i === lines.length - 1 ? lead : 0)))
}

/** What an entry is sorted by. Empty for one that is not of a kind that people keep sorted. */
function sortName(entry: Token[], { profile }: Draft): string {
  if (profile.data) return SETTING_NAME.exec(textOf(entry).trim())?.[1]?.toLowerCase() ?? ''
  if (profile.entries?.sorted || LONE_NAME.test(keyOf(entry))) return keyOf(entry).toLowerCase()
  return IMPORT.test(keyOf(entry)) ? keyOf(entry) : ''
}

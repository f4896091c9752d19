import { compareVersions } from '../versions.ts'
import {
  type ClashRule,
  type Draft,
  depthOf,
  type Edit,
  isCosmetic,
  isInsertion,
  type Piece,
  piecesOf,
  type Settlement,
  tokensOf,
} from '../weave/draft.ts'
import { indentOf, keyOf, linesOf, startsLine, type Token } from '../weave/tokens.ts'
import { releasesIn, shareHeading, underOneHeading } from './headings.ts'

/** Both sides inserted at the same place: both insertions are kept. */
export const bothAdded: ClashRule = {
  name: 'both-added',
  reason: 'both sides added here; both additions are kept',
  settle(clash, draft) {
    const [a, b] = clash.edits as [Edit, Edit]
    if (!isInsertion(clash) || clash.edits.length !== 2) return undefined
    const forced = mustPrecede(a, b, draft) ? [a, b] : mustPrecede(b, a, draft) ? [b, a] : undefined
    if (forced) return { pieces: forced.flatMap(piecesOf), doubt: forced.every(isBalanced) ? undefined : UNBALANCED }
    if (isFlat(a) && isFlat(b) && !fillsEmptyList(a, draft)) return unionOfLines(a, b)
    if (![a, b].every((edit) => staysOnItsLines(edit) || isListItem(edit))) return undefined
    if (draft.profile.prose && shareHeading(a, b)) return underOneHeading(a, b)
    const runs = (goesSecond(a, b, draft) ? [b, a] : [a, b]).map(piecesOf)
    const [earlier = [], later = []] = runs
    return {
      pieces: [...earlier, ...commaAfter(earlier, draft), ...later],
      unordered: runs,
      doubt: doubtAbout(a, b, draft),
    }
  },
}

const UNBALANCED = 'one side opened or closed a block where the other added to it'

const isBalanced = ({ added }: Edit): boolean =>
  added.filter(({ text }) => /^[([{]$/.test(text)).length === added.filter(({ text }) => /^[)\]}]$/.test(text)).length
const first = ({ added }: Edit): Token => added[0] as Token
const staysOnItsLines = (edit: Edit): boolean => startsLine(first(edit)) && startsLine(edit.next)
const isListItem = (edit: Edit): boolean => first(edit).text === ',' || edit.added.at(-1)?.text === ','

/** Whether one insertion belongs to what comes before the place, or the other to what comes after. */
function mustPrecede(a: Edit, b: Edit, draft: Draft): boolean {
  if (isCosmetic(b, draft) && first(b).text === ',') return first(a).text === ',' && a.added.at(-1)?.text !== ','
  if (!staysOnItsLines(b)) return staysOnItsLines(a) && startsLine(first(b))
  if (!startsLine(first(a))) return !isListItem(a) && startsLine(a.next)
  if (!staysOnItsLines(a)) return false
  const isDeeper = (edit: Edit, than: Edit): boolean =>
    edit.added.every((token) => !startsLine(token) || indentOf(token).length > depthOf(than.added))
  if (isDeeper(a, b) && depthOf(b.added) === depthOf([b.next])) return true
  return !draft.profile.prose && isLeadIn(b) && a.added.at(-1)?.kind !== 'comment' && !isLeadIn(a)
}

/** Only comments and annotations, directly above the next line. */
const isLeadIn = ({ added, next }: Edit): boolean =>
  linesOf(added).every((line) => line[0]?.kind === 'comment' || /^(@|# \[)/.test(keyOf(line))) &&
  !/\n\s*\n/.test(next.gap)

/** One item to a line, such as imports. */
const isFlat = (edit: Edit): boolean =>
  staysOnItsLines(edit) &&
  linesOf(edit.added).every(
    (line, i) =>
      (i === 0 || line[0]?.gap === `\n${indentOf(first(edit))}`) &&
      !/^[@#[/*]|[[({]$/.test(keyOf(line).replace(/^# include/, '')),
  )

/** Keeps each line once. Two sorted additions stay sorted. */
function unionOfLines(a: Edit, b: Edit): Settlement {
  const [ours = [], theirs = []] = [a, b].map((edit) => {
    const pieces = piecesOf(edit)
    return linesOf(edit.added).map((line) => pieces.splice(0, line.length))
  })
  const key = (line: Piece[]): string => keyOf(tokensOf(line))
  const seen = new Set(ours.map(key))
  const lines = [...ours, ...theirs.filter((line) => !seen.has(key(line)))]
  const isSorted = (side: Piece[][]): boolean => side.every((line, i) => i === 0 || key(side[i - 1] ?? []) <= key(line))
  const alike = new Set(lines.map((line) => /^(import|from|use|using|# include)\b|^"/.exec(key(line))?.[0]))
  if (!alike.has(undefined) && isSorted(ours) && isSorted(theirs)) lines.sort((x, y) => (key(x) < key(y) ? -1 : 1))
  return { pieces: lines.flat(), unordered: [lines.flat()] }
}

const fillsEmptyList = ({ from, added }: Edit, { base, profile }: Draft): boolean =>
  profile.data === true &&
  /^(\[ \]|\{ \})$/.test(keyOf(base.slice(Math.max(from - 1, 0), from + 1))) &&
  added.at(-1)?.text !== ','

/** The only items that come without a separator are the first ones in a list. */
function commaAfter(run: Piece[], draft: Draft): Piece[] {
  const last = run.at(-1)
  if (!last?.edit || !fillsEmptyList(last.edit, draft)) return []
  const token = { ...last.token, text: ',', key: ',' }
  return [{ at: last.at, token, [last.edit.branch]: token, gap: '' }]
}

/** Ours goes first, except that a changelog's newest release does, and a list's closing comma stays last. */
function goesSecond(a: Edit, b: Edit, draft: Draft): boolean {
  if (first(a).text === ',') return a.added.at(-1)?.text === ',' && b.added.at(-1)?.text !== ','
  const [[ours], [theirs]] = [releasesIn(a, draft), releasesIn(b, draft)]
  if (ours?.line !== 0) return false
  return theirs?.line === 0 ? compareVersions(ours.version, theirs.version) < 0 : true
}

function doubtAbout(a: Edit, b: Edit, draft: Draft): string | undefined {
  if ([...a.added, ...b.added].every(({ kind }) => kind === 'comment')) return 'both sides added a comment here'
  const [ours = 0, theirs = 0] = [a, b].map((edit) => releasesIn(edit, draft).length)
  if (ours > 1 || theirs > 1) return 'the sides have released from separate lines of development'
  return ours === theirs ? undefined : 'one side made a release while the other added to the list of changes'
}

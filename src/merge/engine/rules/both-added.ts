import {
  type ClashRule,
  type Draft,
  depthOf,
  type Edit,
  isCosmetic,
  isInsertion,
  opensSection,
  type Piece,
  piecesOf,
} from '../weave/draft.ts'
import { indentOf, isBalanced, keyOf, linesOf, startsLine, type Token } from '../weave/tokens.ts'
import { unionOfEntries } from './entries.ts'
import { releaseOf, shareHeading, underOneHeading } from './headings.ts'

/** Both sides inserted at the same place: both insertions are kept. */
export const bothAdded: ClashRule = {
  name: 'both-added',
  reason: 'both sides added here; both additions are kept',
  settle(clash, draft) {
    const [a, b] = clash.edits as [Edit, Edit]
    if (!isInsertion(clash) || clash.edits.length !== 2) return undefined
    const forced = mustPrecede(a, b, draft) ? [a, b] : mustPrecede(b, a, draft) ? [b, a] : undefined
    if (forced)
      return {
        pieces: forced.flatMap(piecesOf),
        doubt: forced.every(({ added }) => isBalanced(added)) ? undefined : UNBALANCED,
      }
    const union = !fillsEmptyList(a, draft) && unionOfEntries(a, b, draft)
    if (union) return union
    if (![a, b].every((edit) => staysOnItsLines(edit) || isListItem(edit))) return undefined
    if (draft.profile.prose && shareHeading(a, b)) return underOneHeading(a, b)
    const runs = (goesSecond(a, b) ? [b, a] : [a, b]).map(piecesOf)
    const [earlier = [], later = []] = runs
    return {
      pieces: [...earlier, ...commaAfter(earlier, draft), ...later],
      unordered: runs,
      doubt: doubtAbout(a, b, draft),
    }
  },
}

const UNBALANCED = 'one side opened or closed a block where the other added to it'

const first = ({ added }: Edit): Token => added[0] as Token
const staysOnItsLines = (edit: Edit): boolean => startsLine(first(edit)) && startsLine(edit.next)
const isListItem = (edit: Edit): boolean => first(edit).text === ',' || edit.added.at(-1)?.text === ','

/** Whether one insertion belongs to what comes before the place, or the other to what comes after. */
function mustPrecede(a: Edit, b: Edit, draft: Draft): boolean {
  if (isCosmetic(b, draft) && first(b).text === ',') return first(a).text === ',' && a.added.at(-1)?.text !== ','
  if (!staysOnItsLines(b)) return staysOnItsLines(a) && startsLine(first(b))
  if (!startsLine(first(a))) return !isListItem(a) && startsLine(a.next)
  if (!staysOnItsLines(a)) return false
  if (opensSection(b.added, draft) && !linesOf(a.added).some((line) => opensSection(line, draft))) return true
  const isDeeper = (edit: Edit, than: Edit): boolean =>
    edit.added.every((token) => !startsLine(token) || indentOf(token).length > depthOf(than.added))
  if (isDeeper(a, b) && depthOf(b.added) === depthOf([b.next])) return true
  return !draft.profile.prose && isLeadIn(b) && a.added.at(-1)?.kind !== 'comment' && !isLeadIn(a)
}

/** Only comments and annotations, directly above the next line. */
const isLeadIn = ({ added, next }: Edit): boolean =>
  linesOf(added).every((line) => line[0]?.kind === 'comment' || /^(@|# \[)/.test(keyOf(line))) &&
  !/\n\s*\n/.test(next.gap)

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

/** Ours goes first, except that two new names in one line are sorted, and a list's closing comma stays last. */
function goesSecond(a: Edit, b: Edit): boolean {
  const [ours = '', theirs = ''] = [a, b].map(({ added }) => keyOf(added).toLowerCase())
  if ([ours, theirs].every((item) => /^, \w+$|^\w+ ,$/.test(item)) && ours.endsWith(',') === theirs.endsWith(','))
    return theirs < ours
  return ours.startsWith(',') && ours.endsWith(',') && !theirs.endsWith(',')
}

function doubtAbout(a: Edit, b: Edit, { profile }: Draft): string | undefined {
  const added = [...a.added, ...b.added]
  if (added.every(({ kind }) => kind === 'comment')) return 'both sides added a comment here'
  return profile.prose && linesOf(added).some(releaseOf) ? 'the order of these releases is not known' : undefined
}

// Both sides were at work on the same thing.

import { shareHeading } from '../rules/headings.ts'
import { other } from '../segments.ts'
import { compareVersions } from '../versions.ts'
import { type Edit, tokensOf } from '../weave/draft.ts'
import { similarity, wordsOf } from '../weave/edits.ts'
import { keyOf, linesOf, type Token, textOf } from '../weave/tokens.ts'
import { added, awayFrom, isNewLines, KEYWORD, linesAround, type Pairing, sharePlace, termsOf } from './pairing.ts'

const NUMBERED_CONSTANT = /(?:\b[A-Z]\w*(?: :? ?\w+)? =|^# define \w+) ([\d(][\w< ()]*?)(?: [,;].*| \/.*)?$/
const VERSION_PART = /version|major|minor|patch|micro|revision/i
const TITLE = /^#+ .+|^.*\w.*(?=\r?\n[-=~^]{3,}\r?$)/gm
const SUBJECT = /^\| ?[^|]*\w[^|]*|(?<=^import \{.*\} from )"[^"]+"/

export function addsTheSame({ draft, own, others }: Pairing): boolean {
  const known = termsOf(draft.base)
  const isNew = (term: string): boolean => term.length > 3 && !known.has(term) && !KEYWORD.test(term)
  return own.some((a) =>
    others.some((b) => {
      if (sharePlace(a, b)) return a.added.length > 12 && similarity(wordsOf(a.added), wordsOf(b.added)) > 0.85
      const terms = termsOf(b.added)
      return [...termsOf(a.added)].some((term) => isNew(term) && terms.has(term))
    }),
  )
}

/** Line against line, one side's result is among the lines that the other inserted: the diff may have been misled. */
export function insertsEditedLine({ draft, branch, own, others }: Pairing): boolean {
  const known = new Set(linesOf(draft.base).map(keyOf))
  const inserted = new Set(linesOf(added(others.filter(isNewLines))).map(keyOf))
  const edited = new Set(added(awayFrom(others, own)))
  return linesOf(draft[branch]).some(
    (line) =>
      line.some((token) => edited.has(token) && token.kind !== 'mark') &&
      inserted.has(keyOf(line)) &&
      !known.has(keyOf(line)),
  )
}

/** Both removed something from its place, but one of them only to put it elsewhere. */
export function movesRemoved({ draft, branch, own }: Pairing): boolean {
  const goneFromBoth = termsOf(tokensOf(draft.kept.filter(({ ours, theirs }) => !ours && !theirs)))
  const stillWanted = termsOf(draft[other(branch)])
  return [...termsOf(added(own))].some((term) => goneFromBoth.has(term) && !stillWanted.has(term))
}

export function editsSameComment({ own, others }: Pairing): boolean {
  const inComment = (edit: Edit): boolean => [...edit.removed, ...edit.added].every(({ kind }) => kind === 'comment')
  return awayFrom(others, own).some(inComment) && awayFrom(own, others).some(inComment)
}

export function reusesNumber({ draft, own, others }: Pairing): boolean {
  const [mine = [], theirs = []] = [own, others].map((edits) =>
    linesOf(added(edits.filter(isNewLines))).flatMap(
      (line) =>
        NUMBERED_CONSTANT.exec(keyOf(line))
          ?.slice(1, 2)
          .map((value) => ({ value, line: keyOf(line) })) ?? [],
    ),
  )
  return !draft.profile.data && mine.some((a) => theirs.some((b) => a.value === b.value && a.line !== b.line))
}

export function lowersVersion({ own }: Pairing): boolean {
  return own.some(({ removed, added }) => {
    const [was, now] = [removed, added].map((tokens) =>
      tokens.length === 1 ? /\d+\.\d+\.\d+/.exec(keyOf(tokens))?.[0] : undefined,
    )
    return was !== undefined && now !== undefined && compareVersions(now, was) < 0
  })
}

/** `(1, 2, 0)` raised to `(1, 2, 1)` and to `(1, 3, 0)` does not make `(1, 3, 1)`. */
export function raisesPartOfVersion({ draft, own, others }: Pairing): boolean {
  const isPart = (edit: Edit): boolean =>
    [edit.removed, edit.added].every((tokens) => /^"?\d+"?$/.test(keyOf(tokens))) &&
    VERSION_PART.test(keyOf(linesAround(edit, draft)))
  return own.some(isPart) && others.some(isPart)
}

/** `(3, 4, 0)` to `(4, 0, 0)` reads as "drop 3, add 0", so an edit to the 4 would land in the wrong position. */
export function shiftsNumbers({ draft, own, others }: Pairing): boolean {
  const isItem = (tokens: Token[]): boolean => /^(, \d[\d.]*( |$))+$|^(\d[\d.]* ,( |$))+$/.test(keyOf(tokens))
  const dropped = own.filter((edit) => edit.added.length === 0 && isItem(edit.removed))
  const inserted = own.filter((edit) => edit.removed.length === 0 && isItem(edit.added))
  const isBetween = ({ from }: Edit, a: Edit, b: Edit): boolean =>
    Math.min(a.from, b.from) <= from && from <= Math.max(a.from, b.from)
  return dropped.some((a) => {
    const line = linesAround(a, draft)
    return inserted.some((b) => line[0] === linesAround(b, draft)[0] && others.some((edit) => isBetween(edit, a, b)))
  })
}

/** Two sections of prose under one title. Additions that open with the same one are put under it instead. */
export function addsSameTitle({ draft, own, others }: Pairing): boolean {
  const titles = (edit: Edit): string[] => textOf(edit.added).match(TITLE) ?? []
  const repeatsTitle = (a: Edit, b: Edit): boolean => titles(a).some((title) => titles(b).includes(title))
  return draft.profile.prose === true && own.some((a) => others.some((b) => !shareHeading(a, b) && repeatsTitle(a, b)))
}

/** Two rows of a table, or two imports, about one thing. */
export function addsSameSubject({ own, others }: Pairing): boolean {
  const subjects = (edits: Edit[]): { subject: string; line: string }[] =>
    linesOf(added(edits.filter(isNewLines)))
      .map(keyOf)
      .flatMap((line) => SUBJECT.exec(line)?.map((subject) => ({ subject, line })) ?? [])
  const theirs = subjects(others)
  return subjects(own).some((a) => theirs.some((b) => a.subject === b.subject && a.line !== b.line))
}

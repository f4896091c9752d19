// Signs that two edits which fit together as text may not fit together in meaning.
import { addsLines, type Draft, depthOf, type Edit, isCosmetic, isInsertion, removesLines } from './draft.ts'
import { similarity, wordsOf } from './edits.ts'
import { type Branch, other } from './segments.ts'
import { keyOf, linesOf, startsLine, type Token } from './tokens.ts'
import { compareVersions } from './versions.ts'

/** What one side did, beside what the other did. Edits that both made are in neither list. */
interface Pairing {
  draft: Draft
  branch: Branch
  own: Edit[]
  others: Edit[]
}

const MAX_EDIT_TOKENS = 22
const MAX_CONFLICT_TOKENS = 40
const MAX_ADDED_LINES = 40
const NUMBERED_CONSTANT = /(?:\b[A-Z]\w*(?: :? ?\w+)? =|^# define \w+) ([\d(][\w< ()]*?)(?: [,;].*| \/.*)?$/

const DOUBTS: [reason: string, applies: (pairing: Pairing) => boolean][] = [
  ['one side added more of what the other replaced', repeatsReplaced],
  ['one side added lines in a style that the other dropped', repeatsOldStyle],
  ['one side added to what the other removed', addsToRemoved],
  ['one side added lines beside what the other rewrote', addsBesideRewrite],
  ['one side added code that uses what the other changed', usesChangedLine],
  ['both sides may have made the same change in different ways', addsTheSame],
  ['both sides may have made the same change in different places', insertsEditedLine],
  ['one side moved what the other removed', movesRemoved],
  ['both sides gave a new constant the same number', reusesNumber],
  ['one side lowered a version', lowersVersion],
  ['one side changed a great deal around what the other edited', changesMuch],
  ['one side added a great deal where the other added too', addsMuch],
  ['both sides edited the comments', editsSameComment],
]

/** Why a person should look at these edits together, if one should. */
export function doubtAbout(edits: Edit[], draft: Draft): string | undefined {
  const pairings = (['ours', 'theirs'] as const).map((branch) => ({
    draft,
    branch,
    own: edits.filter((edit) => edit.branch === branch),
    others: edits.filter((edit) => edit.branch !== branch && !isCosmetic(edit, draft)),
  }))
  return DOUBTS.find(([, applies]) => pairings.some(applies))?.[0]
}

const added = (edits: Edit[]): Token[] => edits.flatMap((edit) => edit.added)
const termsOf = (tokens: Token[]): Set<string> => new Set(keyOf(tokens).match(/[a-z_]\w+|\d+(\.\d+)+/gi))
/** The first word of a line is mostly a keyword, and says nothing about what the line uses. */
const namesOf = (tokens: Token[]): string[] =>
  tokens.filter((token) => token.kind === 'word' && !KEYWORD.test(token.key)).map(({ key }) => key)
const KEYWORD =
  /^(\d.*|import|from|as|use|using|include|require|export|const|let|var|def|fn|func|function|pub|public|private|protected|static|final|void|int|string|bool|if|else|for|return|new|this|self|true|false|True|False|None|null|nil)$/

const isNewLines = (edit: Edit): boolean => isInsertion(edit) && addsLines(edit)
const isInLine = (edit: Edit, draft: Draft): boolean => !isNewLines(edit) && !removesLines(edit, draft)
const sharePlace = (a: Edit, b: Edit): boolean => isInsertion(a) && isInsertion(b) && a.from === b.from
const awayFrom = (others: Edit[], edits: Edit[]): Edit[] => edits.filter((a) => !others.some((b) => sharePlace(a, b)))
const touch = (a: Edit, b: Edit): boolean => a.to === b.from || b.to === a.from

/** The base's whole lines around an edit. */
function linesAround(edit: Edit, { base }: Draft): Token[] {
  const at = isInsertion(edit) && !startsLine(edit.added[0] ?? edit.next) ? edit.from - 1 : edit.from
  const start = base.findLastIndex((token) => token.index <= at && startsLine(token))
  return base.slice(
    start,
    base.findIndex((token) => token.index >= Math.max(edit.to, at + 1) && startsLine(token)),
  )
}

function repeatsReplaced({ draft, branch, own, others }: Pairing): boolean {
  const [left, fresh] = [termsOf(draft[branch]), termsOf(added(others))]
  const freshText = ` ${keyOf(added(others))} `
  return own.some((edit) => {
    if (!isInLine(edit, draft)) return false
    const inContext = keyOf(draft.base.slice(Math.max(edit.from - 1, 0), edit.to + 1))
    const repeated = !isInsertion(edit) && freshText.includes(` ${inContext} `)
    return repeated || [...termsOf(edit.removed)].some((term) => fresh.has(term) && !left.has(term))
  })
}

function repeatsOldStyle({ draft, branch, own, others }: Pairing): boolean {
  const oldQuotes = draft.kept.flatMap(({ token, [branch]: now }) =>
    token.kind === 'string' && now && now.text !== token.text ? [token.text[0]] : [],
  )
  const changedSemicolons = own.some(
    (edit) => isCosmetic(edit, draft) && keyOf([...edit.removed, ...edit.added]) === ';',
  )
  return (
    added(others).some(({ kind, text }) => kind === 'string' && oldQuotes.includes(text[0])) ||
    (changedSemicolons && others.some(addsLines))
  )
}

/** New lines at the edge of a deletion are safe only as its siblings: not its body, its comment or its annotation. */
function addsToRemoved({ draft, branch, own, others }: Pairing): boolean {
  const left = new Set(namesOf(draft[branch]))
  return own.some((gone) => {
    if (!removesLines(gone, draft)) return false
    if (namesOf(added(others)).some((name) => !left.has(name) && namesOf(gone.removed).includes(name))) return true
    return others.some((edit) => {
      if (!isNewLines(edit) || !touch(edit, gone)) return false
      const last = linesOf(edit.added).at(-1) ?? []
      const leadsIn = edit.to === gone.from && (last[0]?.kind === 'comment' || /^[@#[]/.test(keyOf(last)))
      return leadsIn || depthOf(edit.added) !== depthOf(gone.removed)
    })
  })
}

function addsBesideRewrite({ draft, own, others }: Pairing): boolean {
  return own.some((a) => {
    const inserted = awayFrom(own, others).filter(isNewLines)
    if (removesLines(a, draft)) return a.added.length > 0 && inserted.some((b) => touch(a, b))
    return isInLine(a, draft) && !isCosmetic(a, draft) && inserted.some((b) => linesOf(b.added).length > 1)
  })
}

function usesChangedLine({ draft, own, others }: Pairing): boolean {
  if (draft.profile.prose || draft.profile.data) return false
  const used = new Set(namesOf(added(others.filter(isNewLines))))
  const changed = own.filter((edit) => isInLine(edit, draft) && !isCosmetic(edit, draft))
  return changed.some((edit) => namesOf(linesAround(edit, draft)).some((name) => used.has(name)))
}

function addsTheSame({ draft, own, others }: Pairing): boolean {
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

function changesMuch({ draft, own, others }: Pairing): boolean {
  const [mine, theirs] = [awayFrom(others, own), awayFrom(own, others)]
  const size = mine.reduce((sum, edit) => sum + edit.removed.length + edit.added.length, 0)
  const isLarge = size > MAX_EDIT_TOKENS || draft.base.length > MAX_CONFLICT_TOKENS
  return isLarge && theirs.length > 0 && mine.some((edit) => !isCosmetic(edit, draft))
}

function addsMuch({ own, others }: Pairing): boolean {
  return own.some((a) => others.some((b) => sharePlace(a, b)) && linesOf(a.added).length >= MAX_ADDED_LINES)
}

function editsSameComment({ own, others }: Pairing): boolean {
  const inComment = (edit: Edit): boolean => [...edit.removed, ...edit.added].every(({ kind }) => kind === 'comment')
  return awayFrom(others, own).some(inComment) && awayFrom(own, others).some(inComment)
}

/** Line against line, one side's result is among the lines that the other inserted: the diff may have been misled. */
function insertsEditedLine({ draft, branch, own, others }: Pairing): boolean {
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

/** Both removed a line from its place, but one of them only to put it elsewhere. */
function movesRemoved({ draft, branch, own }: Pairing): boolean {
  const goneFromBoth = draft.kept.filter(({ ours, theirs }) => !ours && !theirs).map(({ token }) => token)
  const wantedBack = new Set(linesOf(draft[other(branch)]).map(keyOf))
  const moved = new Set(own.flatMap((edit) => linesOf(edit.added)).map(keyOf))
  return linesOf(goneFromBoth)
    .map(keyOf)
    .some((line) => /\w/.test(line) && moved.has(line) && !wantedBack.has(line))
}

function reusesNumber({ draft, own, others }: Pairing): boolean {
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

function lowersVersion({ own }: Pairing): boolean {
  return own.some(({ removed, added }) => {
    const [was, now] = [removed, added].map((tokens) =>
      tokens.length === 1 ? /\d+\.\d+\.\d+/.exec(keyOf(tokens))?.[0] : undefined,
    )
    return was !== undefined && now !== undefined && compareVersions(now, was) < 0
  })
}

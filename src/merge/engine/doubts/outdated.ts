import { addsLines, depthOf, isCosmetic, isInsertion, removesLines } from '../weave/draft.ts'
import { keyOf, linesOf } from '../weave/tokens.ts'
import {
  added,
  awayFrom,
  isCode,
  isInLine,
  isNewLines,
  linesAround,
  namesOf,
  type Pairing,
  termsOf,
  touch,
} from './pairing.ts'

export function repeatsReplaced({ draft, branch, own, others }: Pairing): boolean {
  const [left, fresh] = [termsOf(draft[branch]), termsOf(added(others))]
  const freshText = ` ${keyOf(added(others))} `
  return own.some((edit) => {
    if (!isInLine(edit, draft)) return false
    const inContext = keyOf(draft.base.slice(Math.max(edit.from - 1, 0), edit.to + 1))
    const repeated = !isInsertion(edit) && freshText.includes(` ${inContext} `)
    return repeated || [...termsOf(edit.removed)].some((term) => fresh.has(term) && !left.has(term))
  })
}

export function repeatsOldStyle({ draft, branch, own, others }: Pairing): boolean {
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
export function addsToRemoved({ draft, branch, own, others }: Pairing): boolean {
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

export function addsBesideRewrite({ draft, own, others }: Pairing): boolean {
  return own.some((a) => {
    const inserted = awayFrom(own, others).filter(isNewLines)
    if (removesLines(a, draft)) return a.added.length > 0 && inserted.some((b) => touch(a, b))
    return isInLine(a, draft) && !isCosmetic(a, draft) && inserted.some((b) => linesOf(b.added).length > 1)
  })
}

/** A new statement or item may have belonged to those that are gone. */
export function addsBesideDeletion({ draft, own, others }: Pairing): boolean {
  const inserted = isCode(draft) ? others.filter(isNewLines) : []
  return own.some((gone) => removesLines(gone, draft) && inserted.some((edit) => touch(edit, gone)))
}

export function usesChangedLine({ draft, own, others }: Pairing): boolean {
  if (draft.profile.prose || draft.profile.data) return false
  const used = new Set(namesOf(added(others.filter(isNewLines))))
  const changed = own.filter((edit) => isInLine(edit, draft) && !isCosmetic(edit, draft))
  return changed.some((edit) => namesOf(linesAround(edit, draft)).some((name) => used.has(name)))
}

export function commentsChangedLine({ draft, own, others }: Pairing): boolean {
  const remarks = others.filter(
    (edit) => isInsertion(edit) && !addsLines(edit) && edit.added.every(({ kind }) => kind === 'comment'),
  )
  const described = new Set(remarks.flatMap((edit) => linesAround(edit, draft)))
  return own.some(({ removed }) => removed.some((token) => token.kind !== 'mark' && described.has(token)))
}

/** One side made the same edit on several lines, and the other added a line that may need it too. */
export function missesSweep({ draft, own, others }: Pairing): boolean {
  const changes = own
    .filter((edit) => isInLine(edit, draft) && !isCosmetic(edit, draft))
    .map((edit) => [...termsOf(edit.added)].filter((term) => !termsOf(edit.removed).has(term)).join())
    .filter(Boolean)
  return new Set(changes).size < changes.length && awayFrom(own, others).some(isNewLines)
}

import { BRANCHES, other } from '../segments.ts'
import { type ClashRule, isCosmetic } from '../weave/draft.ts'

/** A formatter's comma or semicolon gives way to a real edit. */
export const reformat: ClashRule = {
  name: 'reformat',
  reason: 'one side only reformatted what the other edited',
  settle(clash, draft) {
    const formatter = BRANCHES.find((branch) =>
      clash.edits.every((edit) => edit.branch !== branch || isCosmetic(edit, draft)),
    )
    return formatter && { pieces: clash[other(formatter)] }
  },
}

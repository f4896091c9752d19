import { type ClashRule, isCosmetic } from '../draft.ts'
import { other } from '../segments.ts'

/** A formatter's comma or semicolon gives way to a real edit. */
export const reformat: ClashRule = {
  name: 'reformat',
  reason: 'one side only reformatted what the other edited',
  settle(clash, draft) {
    const formatter = (['ours', 'theirs'] as const).find((branch) =>
      clash.edits.every((edit) => edit.branch !== branch || isCosmetic(edit, draft)),
    )
    return formatter && { pieces: clash[other(formatter)] }
  },
}

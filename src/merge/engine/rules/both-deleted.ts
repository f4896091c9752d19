import { type ClashRule, depthOf, type Edit, removesLines } from '../weave/draft.ts'

/** Deletions that overlap. */
export const bothDeleted: ClashRule = {
  name: 'both-deleted',
  reason: 'both sides deleted here',
  settle({ edits, base }, draft) {
    if (edits.some(({ added }) => added.length > 0)) return undefined
    const isListItem = ({ removed }: Edit): boolean => removed[0]?.text === ',' || removed.at(-1)?.text === ','
    const isSibling = (edit: Edit): boolean => removesLines(edit, draft) && depthOf(edit.removed) === depthOf(base)
    // To cut something out of a block is to modify the block, and delete against modify is a conflict.
    if (edits.every(isSibling)) return { pieces: [] }
    // One side took an item with the comma after it, and the other took the last item with that same comma.
    const commaBefore = base[0]?.text !== ',' && base.at(-1)?.text !== ','
    return edits.every(isListItem) ? { pieces: [], takesCommaBefore: commaBefore } : undefined
  },
}

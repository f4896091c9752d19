import type { Clean, MergeInput, Open, Segment } from './segments.ts'
import { validate } from './validate.ts'

export interface MergeRequest extends MergeInput {
  /** What `git merge-file --diff3` made of the three versions. */
  lineMerge: (Clean | Open)[]
}

/** Settles what it can of the conflicts that git's line merge left. */
export async function resolveText(request: MergeRequest): Promise<Segment[]> {
  const segments = request.lineMerge.map((segment) => (segment.kind === 'open' ? settle(segment) : segment))
  return (await validate(request, segments)).length === 0 ? segments : request.lineMerge
}

function settle(conflict: Open): Segment {
  const [base, ours, theirs] = [conflict.base, conflict.ours, conflict.theirs].map((text) =>
    text.replace(/[ \t]+$/gm, ''),
  )
  const resolved = { ...conflict, kind: 'resolved', confidence: 'safe' } as const
  if (ours === theirs)
    return { ...resolved, text: conflict.ours, rule: 'same-edit', reason: 'both sides made the same edit' }
  if (base !== ours && base !== theirs) return conflict
  const text = base === ours ? conflict.theirs : conflict.ours
  return { ...resolved, text, rule: 'reformat', reason: 'one side changed only white space' }
}

import type { Conflict } from '../conflict.ts'
import type { MergeInput, Open, Segment } from '../engine/segments.ts'
import { validate } from '../engine/validate.ts'
import { lineEnding } from '../markers.ts'

/** A model's text for the open conflict at `index`. */
export interface Proposal {
  index: number
  text: string
  reason: string
}

/** The plan with each proposal that passes the validator, held for a person, and why the others did not. */
export async function admitProposals(
  { encoding }: Conflict,
  input: MergeInput,
  start: Segment[],
  proposals: Proposal[],
): Promise<{ plan: Segment[]; refusals: string[] }> {
  const refusals: string[] = []
  const apply = (plan: Segment[], { index, text, reason }: Proposal): Segment[] => {
    const open = start[index] as Open
    const fitted = fitLineEndings(text, open, lineEnding(start, index))
    return plan.with(index, { ...open, kind: 'resolved', text: fitted, rule: 'model', reason, confidence: 'plausible' })
  }
  const writable = proposals.filter(({ text }) => {
    if (/\[REDACTED\]/i.test(text)) refusals.push('it holds a mask in place of a secret')
    else if (Buffer.from(text, encoding).toString(encoding) !== text)
      refusals.push("it does not fit the file's encoding")
    else return true
    return false
  })

  // Together first: one conflict may open a block that the next one closes.
  const together = writable.reduce(apply, start)
  if ((await validate(input, together)).length === 0) return { plan: together, refusals }
  let plan = start
  for (const proposal of writable) {
    const [problem] = await validate(input, apply(plan, proposal))
    if (problem) refusals.push(problem.reason)
    else plan = apply(plan, proposal)
  }
  return { plan, refusals }
}

function fitLineEndings(text: string, { base, ours, theirs }: Open, eol: string): string {
  const unended = (side: string): boolean => side !== '' && !side.endsWith('\n')
  const noFinalNewline = unended(ours) === unended(base) ? unended(theirs) : unended(ours)
  const lines = text.replace(/\r?\n$/, '').replace(/\r?\n/g, eol)
  return text === '' || noFinalNewline ? lines : lines + eol
}

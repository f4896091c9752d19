// What comes after git's line merge: structural rules, then models.
import type { Workspace } from '../config/load.ts'
import { mapThree, type Three } from '../git/line-merge.ts'
import { chosenProviders } from '../providers/choice.ts'
import { type Conflict, textsOf } from './conflict.ts'
import { type Clean, type Open, type Segment, unlessOnlyOurs } from './engine/segments.ts'
import { hasOpen } from './plan.ts'

export interface Attempt {
  plan: Segment[]
  /** Why a model that was chosen gave nothing. */
  notes: string[]
}

const BOM = '\uFEFF'

/** Resolves what it can of git's conflicts. Nothing leaves the machine unless `mayAskModels`. */
export async function resolveConflicts(
  workspace: Workspace,
  conflict: Conflict,
  lineMerge: (Clean | Open)[],
  mayAskModels: () => boolean | Promise<boolean>,
): Promise<Attempt> {
  const { settings } = workspace
  const policy = settings.get('CCG_MERGE_AUTO')
  if (policy === 'off' || !hasOpen(lineMerge)) return { plan: lineMerge, notes: [] }

  // A byte-order mark belongs to the file, not to its first line, which a rule may move.
  const texts = textsOf(conflict)
  const bare = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text)
  const input = { path: conflict.path, ...mapThree(texts, bare) }
  const { resolveText } = await import('./engine/resolve.ts')
  let attempt: Attempt = { plan: await resolveText({ ...input, lineMerge: mapFirst(lineMerge, bare) }), notes: [] }
  const chosen = !settings.get('CCG_MERGE_NO_AI') && chosenProviders(settings).length > 0
  if (chosen && hasOpen(attempt.plan) && (await mayAskModels())) {
    attempt = await (await import('./models/ask.ts')).askModels(workspace, conflict, input, attempt.plan)
  }
  const plan = withMarks(attempt.plan, texts)
  return { ...attempt, plan: unlessOnlyOurs(policy === 'hold' ? plan.map(held) : plan, texts) }
}

const held = (segment: Segment): Segment =>
  segment.kind === 'resolved' ? { ...segment, confidence: 'plausible' } : segment

function withMarks(plan: Segment[], texts: Three<string>): Segment[] {
  const marks = mapThree(texts, (text) => (text.startsWith(BOM) ? BOM : ''))
  const merged = marks.ours === marks.base ? marks.theirs : marks.ours
  return mapFirst(plan, (text, field) => (field === 'text' ? merged : marks[field]) + text)
}

type Field = 'text' | keyof Three<string>

function mapFirst<Kind extends Segment>(plan: Kind[], map: (text: string, field: Field) => string): Kind[] {
  const first: Partial<Record<Field, string>> = { ...plan[0] }
  for (const field of ['text', 'base', 'ours', 'theirs'] as const) {
    if (first[field] !== undefined) first[field] = map(first[field], field)
  }
  return plan.length > 0 ? plan.with(0, first as Kind) : plan
}

// The callers and callees of what a change edits: context for reviewers, and the measure of its reach.
import type { Edge } from '../../codemap/code-map.ts'
import { type Definition, isCallable } from '../../codemap/facts.ts'
import { openLazyMap } from '../../codemap/lazy.ts'
import type { Workspace } from '../../config/load.ts'
import type { Review } from '../../records/review.ts'
import { preferQuickStart } from '../../syntax/parser.ts'
import { plural } from '../../text.ts'
import { categorise } from '../categories.ts'
import { modeFor } from '../mode.ts'
import { riskOf } from '../risk.ts'
import { startBudget } from './budget.ts'

export interface Neighbourhood {
  definition: Definition
  isNew: boolean
  callers: Edge[]
  callees: Edge[]
}

const SHARE_OF_BUDGET = 0.4
const MOST_FILES = 20
const MOST_FUNCTIONS = 40
const REACH: [files: number, points: number][] = [
  [30, 30],
  [10, 20],
  [3, 10],
  [1, 4],
]

/** Those that could be found in time. Nothing outside depends on a new function yet, so at most its callees are sought. */
export const findNeighbours = (workspace: Workspace, review: Review, withNew = false): Promise<Neighbourhood[]> =>
  // They only add to a review, which must go on when a parser gives up.
  search(workspace, review, withNew).catch(() => [])

async function search(workspace: Workspace, review: Review, withNew: boolean): Promise<Neighbourhood[]> {
  const { deadline } = startBudget(workspace.settings, SHARE_OF_BUDGET)
  const [before, after] = [
    openLazyMap(workspace, review.base, { deadline }),
    openLazyMap(workspace, review.tree, { deadline }),
  ]
  const files = review.files
    .filter(({ category, status }) => category === 'code' && status !== 'deleted' && (withNew || status !== 'added'))
    .slice(0, MOST_FILES)
  if (files.length === 0) return []
  preferQuickStart()
  const olds = await before.ask((map) => files.map(({ path, oldPath }) => map.file(oldPath ?? path)?.definitions ?? []))
  const news = olds && (await after.ask((map) => files.map(({ path }) => map.file(path)?.definitions ?? [])))
  const changed = (news ?? []).flatMap((definitions, at) =>
    definitions.filter(isCallable).flatMap((definition) => {
      const was = olds?.[at]?.filter(({ qualifiedName }) => qualifiedName === definition.qualifiedName) ?? []
      const isNew = was.length === 0
      return was.some(({ hash }) => hash === definition.hash) || (isNew && !withNew) ? [] : { definition, isNew }
    }),
  )
  const found: Neighbourhood[] = []
  const due = changed.sort((a, b) => Number(a.isNew) - Number(b.isNew)).slice(0, MOST_FUNCTIONS)
  // One search for all the names; the rest goes function by function, so that a deadline leaves what was found.
  await after.ask((map) => due.map(({ definition, isNew }) => isNew || map.mentioning(definition.name)))
  for (const one of due) {
    const edges = await after.ask((map) => ({
      callers: one.isNew ? [] : map.callers(one.definition),
      callees: map.callees(one.definition),
    }))
    if (!edges) break
    found.push({ ...one, ...edges })
  }
  return found
}

/** The review, with its risk raised by how many files outside the change call what it edits. */
export function withReach({ settings }: Workspace, review: Review, neighbours: Neighbourhood[]): Review {
  const inside = new Set(review.files.map(({ path }) => path))
  const reached = ({ callers }: Neighbourhood): string[] =>
    callers.map(({ path }) => path).filter((path) => !inside.has(path) && categorise(path) !== 'test')
  const files = new Set(neighbours.flatMap(reached)).size
  const points = REACH.find(([least]) => files >= least)?.[1]
  if (!points) return review
  const [widest] = neighbours.toSorted((a, b) => reached(b).length - reached(a).length)
  const text = `changes code that is called from ${plural(files, 'other file')} (${widest?.definition.qualifiedName})`
  const risk = riskOf([...review.risk.reasons, { points, text }])
  return { ...review, risk, mode: modeFor(settings, risk) }
}

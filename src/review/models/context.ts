// Everything that goes into a prompt passes through here.
import type { Workspace } from '../../config/load.ts'
import type { Change } from '../../git/objects.ts'
import { recipientOf } from '../../providers/endpoint.ts'
import { type Model, modelName } from '../../providers/models.ts'
import { digest } from '../../text.ts'
import type { Neighbourhood } from '../collateral/neighbours.ts'
import type { Excerpt } from './excerpt.ts'
import { readGuidelines } from './guidelines.ts'
import { historyOf, recentSubjects } from './history.ts'
import { clip, promptRoom } from './limits.ts'
import { quoteNeighbours } from './neighbour-text.ts'
import { type Relatives, relativesIn } from './related.ts'
import type { Withheld } from './withheld.ts'

/** Untrusted text, under a label of ours. */
export type Section = [label: string, text: string]

export interface Context {
  excerpts: Excerpt[]
  relatives: Relatives
  /** The code of these excerpts, and what it must be judged by. */
  evidence(batch: Excerpt[]): Section[]
  /** What helps a reviewer but changes with every commit, and so is no part of a cache key. */
  asides(batch: Excerpt[]): Section[]
  /** Names all that decides a model's answer on one excerpt. */
  keyOf(model: Model, excerpt: Excerpt): string[]
  /** Names the state of an excerpt's relatives. A finding may be mended in one of those. */
  surroundings(excerpt: Excerpt): string
}

export function buildContext(
  workspace: Workspace,
  { base, tree }: Change,
  excerpts: Excerpt[],
  neighbours: Neighbourhood[],
  withheld: Withheld,
): Context {
  const { settings } = workspace
  const room = promptRoom(settings)
  const relatives = relativesIn(excerpts)
  const guidelinesFor = readGuidelines(workspace, base, pathsOf(excerpts), withheld)
  const neighboursOf = quoteNeighbours(workspace, tree, neighbours, withheld)
  let subjects: string | undefined

  // The cache key is made from this too.
  const evidence: Context['evidence'] = (batch) => {
    const joined = (pieces: (path: string) => string[]): string =>
      [...new Set(pathsOf(batch).flatMap(pieces))].join('\n\n')
    const guidelines = clip(joined(guidelinesFor), room.guidelines)
    return [
      ['project guidelines', guidelines],
      ...batch.map(({ text }): Section => ['changed file', text]),
      ['callers and callees', clip(joined(neighboursOf), room.guidelines - Buffer.byteLength(guidelines))],
    ]
  }
  const digests = new Map(excerpts.map((excerpt) => [excerpt, digest(evidence([excerpt]))]))
  return {
    excerpts,
    relatives,
    evidence,
    asides(batch) {
      const paths = pathsOf(batch)
      const others = pathsOf(excerpts).filter((path) => !paths.includes(path))
      subjects ??= recentSubjects(workspace)
      return [
        ['recent commit subjects', clip(subjects, room.extras / 4)],
        ['history', clip(historyOf(workspace, paths), room.extras / 2)],
        ['other files of this change, reviewed apart', clip(others.join('\n'), room.extras / 4)],
      ]
    },
    keyOf: (model, excerpt) => [modelName(model), recipientOf(settings, model.provider), digests.get(excerpt) ?? ''],
    surroundings: (excerpt) =>
      digest(
        relatives(excerpt)
          .map(({ text }) => text)
          .sort(),
      ),
  }
}

export const pathsOf = (excerpts: Excerpt[]): string[] => [...new Set(excerpts.map(({ path }) => path))]

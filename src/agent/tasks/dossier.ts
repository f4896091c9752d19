// What the analysts are shown.
import type { Workspace } from '../../config/load.ts'
import { decode } from '../../files.ts'
import { changedBlobs } from '../../git/comparison.ts'
import { emptyTree, readObjects } from '../../git/objects.ts'
import { scrub } from '../../providers/scrub.ts'
import { readGuidelines } from '../../review/models/guidelines.ts'
import { clip, promptRoom } from '../../review/models/limits.ts'
import { withheldPaths } from '../../review/models/withheld.ts'
import { worktreeTarget } from '../../review/target.ts'
import { readProject } from './classify/project.ts'
import type { State } from './state.ts'
import { tallied } from './tally.ts'
import { TASKS_FOLDER } from './task.ts'

export interface Dossier {
  sections: [label: string, text: string][]
  /** The files that were left out, each with the reason. */
  skipped: string[]
}

const MOST_FILES = 40
const SMALLEST_EXCERPT = 1000
const LARGEST_FILE = 1_000_000

/** The given files or folders first, then those that the request names, that the agent read, and that use its names. */
export async function dossierFor(workspace: Workspace, { task, plan }: State, given: string[]): Promise<Dossier> {
  const { settings } = workspace
  const { code, guidelines, extras } = promptRoom(settings)
  // From a snapshot, so that no ignored file and no link's target can be sent.
  const snapshot = worktreeTarget(workspace.repo)
  const { repo } = snapshot
  const everything = { base: emptyTree(repo), tree: snapshot.tree }
  const withheld = await withheldPaths({ repo, settings }, snapshot.base)
  const blobs = new Map(changedBlobs(repo, everything).map(({ path, blob }) => [path, blob as string]))
  const pathsIn = (files: { path: string }[]): string[] => files.map(({ path }) => path)
  const wanted = new Set([
    ...(given.length > 0 ? pathsIn(changedBlobs(repo, everything, given)) : []),
    ...task.paths,
    ...(task.classification.type === 'review' ? pathsIn(changedBlobs(repo, snapshot)) : []),
    ...tallied(repo, 'read').toReversed(),
    ...readProject(repo, task.request).mentioning,
  ])
  const isCandidate = (path: string): boolean => blobs.has(path) && !path.startsWith(`${TASKS_FOLDER}/`)
  const candidates = [...wanted].filter(isCandidate)
  const paths = candidates.slice(0, MOST_FILES)

  const files: Dossier['sections'] = []
  const skipped = candidates.length > MOST_FILES ? [`${candidates.length - MOST_FILES} more (no room)`] : []
  const contents = readObjects(
    repo,
    paths.map((path) => blobs.get(path) as string),
    LARGEST_FILE,
  )
  let free = Math.floor(code * 0.85)
  for (const [at, path] of paths.entries()) {
    const content = contents[at]
    const unreadable = !content || content.includes(0)
    const reason = withheld(path) ?? (unreadable ? 'binary or too large' : free < SMALLEST_EXCERPT && 'no room')
    if (reason) skipped.push(`${path} (${reason})`)
    else {
      // Half of what is left at most, so that one long file does not crowd out the others.
      const text = clip(
        `${path}\n${scrub(settings, decode(content as Buffer))}`,
        at === paths.length - 1 ? free : free >> 1,
      )
      files.push(['a file', text])
      free -= Buffer.byteLength(text) + 100
    }
  }
  const rules = new Set(paths.flatMap(readGuidelines({ repo, settings }, snapshot.base, paths, withheld)))
  const listing = [...blobs.keys()].filter((path) => isCandidate(path) && !withheld(path))
  const sections: Dossier['sections'] = [
    ['the request', clip(task.request, extras)],
    ['the plan so far', clip(scrub(settings, plan), guidelines >> 1)],
    ["the project's guidelines", clip([...rules].join('\n\n'), guidelines >> 1)],
    ['the project', clip([task.project, ...listing].join('\n').trim(), Math.floor(code * 0.15))],
    ...files,
  ]
  return { sections: sections.filter(([, text]) => text), skipped }
}

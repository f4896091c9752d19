import { type DiffEvent, DiffParser } from './diff/parser.ts'
import type { BlockVisitor, CommitDiff, FileDiff } from './diff/types.ts'
import type { Change } from './objects.ts'
import { type GitPlace, streamGit } from './run.ts'

export type { AddedBlock, BlockVisitor, CommitDiff, FileDiff } from './diff/types.ts'

// `--text`, because an attribute, a size threshold or one NUL would otherwise hide a file's lines.
const DIFF_TREE = [
  ...['diff-tree', '-r', '--raw', '-z', '--no-abbrev', '--patch', '--full-index', '--unified=0', '--text'],
  ...['--find-renames', '-l1000', '--indent-heuristic', '--ignore-submodules=none', '--submodule=short'],
]

const keepBlock: BlockVisitor = (file, block) => file.blocks.push(block)

/** Each file of a change, as soon as it is read. A file that only moved adds nothing. */
export async function* readDiff(place: GitPlace, change: Change, visit = keepBlock): AsyncGenerator<FileDiff> {
  for await (const events of parse(streamGit(place, [...DIFF_TREE, change.base, change.tree, '--']), visit)) {
    yield* events as FileDiff[]
  }
}

/** The files of a change, without their lines. */
export async function listDiff(place: GitPlace, change: Change): Promise<FileDiff[]> {
  const files: FileDiff[] = []
  for await (const file of readDiff(place, change, () => {})) files.push(file)
  return files
}

/** What each commit (a full id) changes, from one git process. A merge shows only what none of its parents had. */
export async function* readCommitDiffs(
  place: GitPlace,
  commits: string[],
  visit = keepBlock,
): AsyncGenerator<CommitDiff> {
  if (commits.length === 0) return
  const output = streamGit(place, [...DIFF_TREE, '--stdin', '--root', '--always', '-c'], {
    input: `${commits.join('\n')}\n`,
  })
  let current: CommitDiff | undefined
  for await (const events of parse(output, visit)) {
    for (const event of events) {
      if (typeof event !== 'string') current?.files.push(event)
      else {
        if (current) yield current
        current = { commit: event, files: [] }
      }
    }
  }
  if (current) yield current
}

async function* parse(output: AsyncIterable<Buffer>, visit: BlockVisitor): AsyncGenerator<DiffEvent[]> {
  const parser = new DiffParser(visit)
  for await (const chunk of output) yield parser.feed(chunk)
  yield parser.end()
}

import { CcgError } from '../../errors.ts'
import { mergeAsGit, mergeFile, toFiles } from '../../git/line-merge.ts'
import type { Repo } from '../../git/repo.ts'
import { git } from '../../git/run.ts'
import { mergeAttributes, unmergePath, workFile } from '../../git/unmerged.ts'
import { entriesById } from '../../ledger/history.ts'
import { readLedger } from '../../ledger/ledger.ts'
import type { Resolution } from '../../records/merge.ts'
import { toConflict } from '../conflict.ts'
import { relabel } from '../labels.ts'
import { noteDecision, readStored } from '../store.ts'

/** Turns a resolution back into the conflict it was, also after the commit. Later edits elsewhere in the file stay. */
export async function undoResolution(repo: Repo, id: string): Promise<Resolution> {
  const resolution = findResolution(repo, id)
  const { path } = resolution
  const { versions, result, labels } = readStored(repo, resolution)
  const conflict = toConflict({ path, versions, labels, markerSize: mergeAttributes(repo, path).markerSize })
  const file = workFile(repo, path, versions.ours)
  const [current, mode] = [file.read(), /^\d+/.exec(git(repo, ['ls-files', '--stage', '--', path]))?.[0]]
  const refusal = (why: string) => new CcgError('blocked', `${path} ${why}.`, `See both sides with: ccg show ${id}`)
  if (!current || !mode) throw refusal('is not a tracked file here')

  const marked = relabel((await mergeAsGit(repo, conflict)).bytes, conflict)
  const carried = mergeFile(repo, { ...conflict, files: toFiles({ base: result, ours: current, theirs: marked }) })
  if (!carried.clean) throw refusal('has changed since where it was resolved, so it was left as it is')
  file.write(carried.bytes)
  unmergePath(repo, path, versions, mode)
  noteDecision(repo, resolution, 'undone')
  return resolution
}

function findResolution(repo: Repo, id: string): Resolution {
  const entries = readLedger(repo, (ledger) => entriesById(ledger, id.toLowerCase()))
  const [match, another] = entries.filter(({ kind }) => kind === 'resolution')
  if (match && !another) return match.record as Resolution
  throw new CcgError('usage', `"${id}" names ${match ? 'several resolutions' : 'no resolution'}.`, 'See: ccg log')
}

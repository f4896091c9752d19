import { isUtf8 } from 'node:buffer'
import { type LineMergeInput, mapThree, type Three, toFiles } from '../git/line-merge.ts'
import { categorise } from '../review/categories.ts'

/** One file that both sides changed. */
export interface Conflict extends LineMergeInput {
  path: string
  versions: Three<Buffer>
  /** Reads and writes every byte of the versions unchanged. */
  encoding: 'utf8' | 'latin1'
  /** The commit being merged or applied, when known. */
  incoming?: string
}

/** The conflicts that only a person can settle. */
export type SpecialKind =
  | 'binary'
  | 'submodule'
  | 'symlink'
  | 'deleted-by-us'
  | 'deleted-by-them'
  | 'both-deleted'
  | 'added-by-us'
  | 'added-by-them'
  | 'both-added'
  | 'lock-file'
  | 'criss-cross'
  | 'own-driver'
  | 'too-large'
  | 'missing'
  | 'garbled-name'

export const MAX_FILE_MB = 8
// How far git looks for a NUL.
const BINARY_PROBE_BYTES = 8000

export const toConflict = (parts: Omit<Conflict, 'files' | 'encoding'>): Conflict => ({
  ...parts,
  files: toFiles(parts.versions),
  encoding: encodingOf(Object.values(parts.versions)),
})

export const encodingOf = (contents: Buffer[]): Conflict['encoding'] => (contents.every(isUtf8) ? 'utf8' : 'latin1')

export const textsOf = ({ versions, encoding }: Conflict): Three<string> =>
  mapThree(versions, (bytes) => bytes.toString(encoding))

/** Why no rule or model may touch this file, if there is a reason. */
export function specialKind({ path, versions, markerSize }: Conflict): SpecialKind | undefined {
  const all = Object.values(versions)
  if (all.some((bytes) => bytes.subarray(0, BINARY_PROBE_BYTES).includes(0))) return 'binary'
  if (categorise(path) === 'lock') return 'lock-file'
  if (versions.base.length === 0) return 'both-added'
  if (all.some((bytes) => bytes.length > MAX_FILE_MB * 2 ** 20)) return 'too-large'
  // Such a base holds both earlier sides, so each side would seem to have deleted the other's lines.
  if (versions.base.includes(`${'<'.repeat(markerSize + 2)} `)) return 'criss-cross'
  return undefined
}

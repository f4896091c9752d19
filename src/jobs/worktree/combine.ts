import { mergeCleanly } from '../../git/merge-texts.ts'
import type { GitPlace } from '../../git/run.ts'
import { isSame, type Version } from './version.ts'

type Maybe = Version | undefined

export const COLLISION = Symbol('collision')

/** A file with both edits of `base`. Line endings and mode count apart from the lines, so changing them collides with nothing. */
export function combine(place: GitPlace, base: Maybe, ours: Maybe, theirs: Maybe): Maybe | typeof COLLISION {
  if (isSame(base, theirs) || isSame(ours, theirs)) return ours
  if (isSame(base, ours)) return theirs
  if (!base || !ours || !theirs) return COLLISION

  const pick = <T>(of: (version: Version) => T): T => (of(ours) === of(base) ? of(theirs) : of(ours))
  const uniform = [base, ours, theirs].every((version) => endingOf(version) !== undefined)
  const lines = ({ bytes }: Version): Buffer => (uniform ? replaced(bytes, '\r\n', '\n') : bytes)
  const merged = mergeCleanly(place, lines(base), lines(ours), lines(theirs))
  if (!merged) return COLLISION
  const bytes = uniform && pick(endingOf) === '\r\n' ? replaced(merged, '\n', '\r\n') : merged
  return { bytes, mode: pick(({ mode }) => mode) }
}

/** Undefined when the file has both kinds. */
function endingOf({ bytes }: Version): '\n' | '\r\n' | undefined {
  if (!bytes.includes('\r\n')) return '\n'
  return /(?<!\r)\n/.test(bytes.toString('latin1')) ? undefined : '\r\n'
}

const replaced = (bytes: Buffer, from: string, to: string): Buffer =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1')

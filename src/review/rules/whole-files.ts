import { decode } from '../../files.ts'
import { streamBlobs } from '../../git/diff/blobs.ts'
import type { FileDiff } from '../../git/diff.ts'
import type { GitPlace } from '../../git/run.ts'
import { TooIntricate } from '../../text.ts'
import type { Fault, Rule, Subject, Versions } from './rule.ts'

const LIMIT_MB = 16

/** Gives each case the whole text of its file, one file at a time. The cases of a file must be adjacent. */
export async function examineWhole<Case extends Subject & { rule: Rule }>(
  place: GitPlace,
  cases: Case[],
  report: (one: Case, faults: Fault[]) => void,
): Promise<void> {
  const ids = [...new Set(cases.map(({ file }) => file))].flatMap(blobsOf)
  const blobs = streamBlobs(place, ids, LIMIT_MB * 2 ** 20)
  let read: { file: FileDiff; versions?: Versions } | undefined
  try {
    for (const one of cases) {
      const { file, rule } = one
      if (read?.file !== file) read = { file, versions: await nextVersions(blobs, file) }
      try {
        if (!read.versions || !rule.whole) throw new TooIntricate(`over ${LIMIT_MB} MB`)
        report(one, await rule.whole.conclude(one, read.versions))
      } catch (error) {
        if (!(error instanceof TooIntricate)) throw error
        one.skip(`${error.message}, so the ${rule.name} rule could not read it whole`)
        report(one, rule.conclude?.(one) ?? one.suspects)
      }
    }
  } finally {
    await blobs.return(undefined)
  }
}

// What a submodule was is a commit of another repository.
const blobsOf = ({ blob, oldBlobs, mode, oldMode }: FileDiff): string[] => [
  ...(blob && mode !== '160000' ? [blob] : []),
  ...(oldMode === '160000' ? [] : oldBlobs),
]

async function nextVersions(blobs: AsyncGenerator<Buffer | undefined>, file: FileDiff): Promise<Versions | undefined> {
  const texts = new Map<string | undefined, string>()
  let whole = true
  for (const id of blobsOf(file)) {
    const { value } = await blobs.next()
    if (value) texts.set(id, decode(value.includes(0) ? withoutNuls(value) : value))
    else whole = false
  }
  const before = file.oldBlobs.flatMap((id) => texts.get(id) ?? [])
  return whole ? { now: texts.get(file.blob) ?? '', before } : undefined
}

// In place: `replaceAll` and `filter` each take 250 MB over a large UTF-16 file.
function withoutNuls(bytes: Buffer): Buffer {
  let kept = 0
  for (const byte of bytes) if (byte !== 0) bytes[kept++] = byte
  return bytes.subarray(0, kept)
}

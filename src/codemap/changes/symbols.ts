// What a change does to definitions. Only the changed files are parsed.
import { decode } from '../../files.ts'
import { type ChangedBlob, changedBlobs } from '../../git/comparison.ts'
import { type Change, readObjects } from '../../git/objects.ts'
import type { GitPlace } from '../../git/run.ts'
import { factsFrom } from '../contents.ts'
import { factsOf } from '../extract/facts-of.ts'
import type { Definition, FileFacts } from '../facts.ts'
import { mappedLanguageOf } from '../languages.ts'
import { keyOf, MAX_FILE_BYTES } from '../listing.ts'
import type { FactCache } from '../store/cache.ts'
import { topLevelDiffers } from './top-level.ts'

/** `signature`: what a caller passes or gets is declared differently. `renamed`: only the name differs. */
export type SymbolChange =
  | { change: 'added'; before?: undefined; after: Definition }
  | { change: 'deleted'; before: Definition; after?: undefined }
  | { change: 'changed' | 'signature' | 'renamed'; before: Definition; after: Definition }

export interface FileChange {
  path: string
  status: 'added' | 'modified' | 'renamed' | 'deleted'
  oldPath?: string
  /** Absent where the file does not exist or is not source code. */
  before?: FileFacts
  after?: FileFacts
  symbols: SymbolChange[]
  /** Code outside every definition differs. */
  topLevel: boolean
}

export interface Version {
  facts: FileFacts
  text: string
}

/** Every regular file of the change, with the definitions that differ. Comments and layout do not count. */
export async function diffSymbols(
  place: GitPlace,
  change: Change,
  { blobs = changedBlobs(place, change), cache }: { blobs?: ChangedBlob[]; cache?: FactCache } = {},
): Promise<FileChange[]> {
  const sides = blobs.flatMap(({ path, blob, old }) => [old, { path, blob }])
  const ids = [...new Set(sides.flatMap((side) => (side?.blob && mappedLanguageOf(side.path) ? side.blob : [])))]
  const contents = new Map(readObjects(place, ids, MAX_FILE_BYTES).map((content, at) => [ids[at], content]))
  const versionOf = async (path = '', blob = ''): Promise<Version | undefined> => {
    const content = contents.get(blob)
    if (!content) return undefined
    const text = decode(content)
    const language = mappedLanguageOf(path)
    const source = language && { path, id: blob, language }
    const entry = source && cache?.get(keyOf(source))
    const facts = source && entry ? factsFrom(entry, source) : await factsOf(path, text)
    return facts && { facts, text }
  }
  const files: FileChange[] = []
  for (const { path, blob, old } of blobs) {
    const [before, after] = [await versionOf(old?.path, old?.blob), await versionOf(path, blob)]
    // Beside a version that could not be read, every definition would seem added or deleted.
    const isUnread = (old && !before && mappedLanguageOf(old.path)) || (blob && !after && mappedLanguageOf(path))
    const oldPath = old?.path === path ? undefined : old?.path
    files.push({
      path,
      status: !blob ? 'deleted' : !old ? 'added' : oldPath ? 'renamed' : 'modified',
      oldPath,
      before: before?.facts,
      after: after?.facts,
      symbols: isUnread ? [] : compareDefinitions(before, after),
      topLevel: topLevelDiffers(before, after),
    })
  }
  return files
}

function compareDefinitions(before?: Version, after?: Version): SymbolChange[] {
  // A moved file keeps its definitions.
  const nameOf = ({ id, path }: Definition): string => id.slice(path.length)
  const gone = new Map(before?.facts.definitions.map((definition) => [nameOf(definition), definition]))
  const changes: SymbolChange[] = []
  for (const now of after?.facts.definitions ?? []) {
    const old = gone.get(nameOf(now))
    gone.delete(nameOf(now))
    if (!old) changes.push({ change: 'added', after: now })
    else if (old.ownHash !== now.ownHash) {
      changes.push({ change: signatureDiffers(old, now) ? 'signature' : 'changed', before: old, after: now })
    }
  }
  const [oldShape, newShape] = [shapes(before), shapes(after)]
  const deleted = new Map<string, Definition[]>()
  for (const old of gone.values()) {
    const shape = oldShape(old)
    deleted.set(shape, [...(deleted.get(shape) ?? []), old])
  }
  const paired = changes.map((each): SymbolChange => {
    if (each.change !== 'added' || deleted.size === 0) return each
    const old = deleted.get(newShape(each.after))?.shift()
    return old ? { change: 'renamed', before: old, after: each.after } : each
  })
  return [...paired, ...[...deleted.values()].flat().map((old) => ({ change: 'deleted' as const, before: old }))]
}

const signatureDiffers = (old: Definition, now: Definition): boolean =>
  Boolean(old.parameters ?? now.parameters) && withoutLayout(old.signature) !== withoutLayout(now.signature)

const withoutLayout = (code: string): string => code.replace(/,\s*(?=[)\]}>])|\s+/g, '').replaceAll('"', "'")

/** A definition's text without its name: two with one shape are one, renamed. */
function shapes(version?: Version): (definition: Definition) => string {
  const lines = version?.text.split('\n') ?? []
  return ({ kind, name, start, end }) => {
    const words = lines.slice(start.line - 1, end.line).flatMap((line) => line.split(/([\p{L}\p{N}_$]+)/u))
    return kind + withoutLayout(words.filter((word) => word !== name).join(''))
  }
}

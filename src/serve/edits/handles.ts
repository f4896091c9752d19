// A handle is three digests: of a definition's path, its id and its text. So it needs no table and outlives the server,
// survives edits elsewhere in the file, and goes stale when the definition itself changes.
import type { CodeMap } from '../../codemap/code-map.ts'
import { factsOf } from '../../codemap/extract/facts-of.ts'
import type { Definition, FileFacts } from '../../codemap/facts.ts'
import { CcgError } from '../../errors.ts'
import { digest } from '../../text.ts'
import type { Source } from './source.ts'

export const HANDLE: RegExp = /^h[\da-f]{14}$/

export interface Located {
  source: Source
  facts: FileFacts
  definition: Definition
}

const ofPath = (path: string): string => `h${digest([path], 4)}`
const ofPlace = ({ path, id }: Definition): string => ofPath(path) + digest([id], 4)

export const handleOf = (definition: Definition, source: Source): string =>
  ofPlace(definition) +
  digest([source.text.slice(source.offsetOf(definition.start), source.offsetOf(definition.end))], 6)

/** The definition behind a handle, in the text that `read` gives. */
export async function locate(
  { paths }: CodeMap,
  handle: string,
  read: (path: string) => Source | undefined,
): Promise<Located> {
  let changed: Definition | undefined
  for (const path of paths.filter((each) => handle.startsWith(ofPath(each)))) {
    const source = read(path)
    const facts = source && (await factsOf(path, source.text))
    if (!source || !facts) continue
    for (const definition of facts.definitions.filter((each) => handle.startsWith(ofPlace(each)))) {
      if (handleOf(definition, source) === handle) return { source, facts, definition }
      changed = definition
    }
  }
  const cause = changed
    ? `${changed.qualifiedName} in ${changed.path} has changed`
    : 'its definition is gone or renamed'
  throw new CcgError(
    'blocked',
    `Handle ${handle} is stale: ${cause}.`,
    'Get a new one from find, and read the code again.',
  )
}

import { isTestPath } from '../../file-kinds.ts'
import type { Place } from '../changes/report.ts'
import type { CodeMap, Site } from '../code-map.ts'
import type { Definition, FileFacts } from '../facts.ts'
import { familyOf } from '../languages.ts'
import { memo } from '../resolve/project.ts'

/** A definition, or without one the code that runs when the file is loaded. */
export interface Spot {
  path: string
  definition?: Definition
}

/** How sure it is that one spot runs another. A `guess` selects tests but is no evidence that they test anything. */
export type Certainty = 'certain' | 'possible' | 'guess'

/** From a spot to one that it affects. */
export interface Step extends Spot {
  certainty: Certainty
}

export const keyOf = ({ path, definition }: Spot): string => definition?.id ?? `${path}#`

export const spotOf = (definition: Definition): Spot => ({ path: definition.path, definition })

export const spotAround = ({ path, from }: Pick<Site, 'path' | 'from'>): Spot => ({ path, definition: from })

export const placeOf = ({ path, definition }: Spot): Place => ({
  path,
  line: definition?.line ?? 1,
  name: definition?.kind === 'test' ? definition.name : definition?.qualifiedName,
})

export const stepsTo = (spots: Spot[], certainty: Certainty): Step[] => spots.map((spot) => ({ ...spot, certainty }))

export const parentOf = (map: CodeMap, { path, parent }: Definition): Definition | undefined =>
  parent === undefined ? undefined : map.file(path)?.definitions[parent]

/** Remembers a question's answers for as long as the map lives. */
export function perMap<Key, Answer>(ask: (map: CodeMap, key: Key) => Answer): (map: CodeMap, key: Key) => Answer {
  const memos = new WeakMap<CodeMap, (key: Key) => Answer>()
  return (map, key) => {
    const answer = memos.get(map) ?? memo((each: Key) => ask(map, each))
    memos.set(map, answer)
    return answer(key)
  }
}

export const linesOf = perMap((map, path: string): string[] => map.read(path)?.split('\n') ?? [])

export const isUnder = (folder: string, path: string): boolean => folder === '' || path.startsWith(`${folder}/`)

export const isFixture = ({ path, decorators }: Definition): boolean =>
  path.endsWith('.py') && decorators?.some((decorator) => /\bfixture$/.test(decorator)) === true

/** A fixture may be named like a test. */
const isCollected = (definition: Definition): boolean => definition.test !== undefined && !isFixture(definition)

/** In C a test is often a program of its own. */
export const isTestProgram = ({ name, path }: Definition): boolean =>
  name === 'main' && familyOf(path) === 'c' && isTestPath(path)

const NAMED_AS_TEST = /(?:[._](?:test|spec)\.\w+|(?:^|\/)test_[^/]*\.py)$/

/** A runner would take the file. The name counts too, for frameworks whose tests the map does not know. */
export const holdsTests = ({ path, definitions }: FileFacts): boolean =>
  NAMED_AS_TEST.test(path) || definitions.some((each) => isCollected(each) || isTestProgram(each))

export function isTest(map: CodeMap, { path, definition }: Spot): boolean {
  const facts = map.file(path)
  return definition ? isCollected(definition) : facts !== undefined && holdsTests(facts)
}

/** Rust and Zig keep tests and their helpers beside the code. */
export function isInTest(map: CodeMap, definition: Definition | undefined): boolean {
  if (!definition) return false
  const isTestModule = definition.kind === 'module' && /^tests?$/.test(definition.name)
  return definition.test !== undefined || isTestModule || isInTest(map, parentOf(map, definition))
}

const SAMPLE_FOLDER =
  /(?<!src\/main\/.*)(?:^|\/)(?:examples?|samples?|demos?|docs?|fixtures?|testdata|templates?|vendor|third_party|node_modules)\//

export const isInSample = (path: string): boolean => SAMPLE_FOLDER.test(path)

/** Importing or exporting a name runs none of its code. */
export const isPassedOn = (map: CodeMap, { path, from, use }: Site): boolean =>
  use.kind === 'import' ||
  (!from && use.kind === 'read' && Boolean(map.file(path)?.exports.some(({ route }) => route === use.route)))

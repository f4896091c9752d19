// Dead code is claimed only for a name that stands nowhere else: in no code, string, template, manifest or document.
import { isGeneratedPath } from '../../file-kinds.ts'
import type { CodeMap } from '../code-map.ts'
import { type Definition, isCallable, isType } from '../facts.ts'
import { isCalledByLanguage } from '../testing/implicit.ts'
import { parentOf } from '../testing/spot.ts'
import type { CallGraph } from './call-graph.ts'
import { textOnDisk } from './texts.ts'

const STARTED_FROM_OUTSIDE = /^(?:main|Main|init|_|default|readObject|writeObject|readResolve|writeReplace|pytest_\w+)$/
const LOOKS_UP_NAMES = /^(?:getattr|globals|vars|eval|getDeclaredMethods?|GetMethods?)$/
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|ico|pdf|woff2?|[ot]tf|zip|gz|jar|wasm|mp[34])$/i

export function deadCode(root: string, map: CodeMap, { functions }: CallGraph): Definition[] {
  const candidates = [...functions.values()].filter(
    (each) => map.mentioning(each.name).every((path) => path === each.path) && !mayBeCalledUnnamed(map, each),
  )
  const counts = new Map(candidates.map(({ name }) => [name, 0]))
  const paths = counts.size > 0 ? map.allPaths.filter((path) => !NOT_TEXT.test(path) && !isGeneratedPath(path)) : []
  for (const path of paths) {
    for (const word of textOnDisk(root, path).match(/[#\w$]+/g) ?? []) {
      // A private name keeps its `#`; a link in a document loses it.
      for (const name of word.includes('#') ? [word, ...word.split('#')] : [word]) {
        const count = counts.get(name)
        if (count !== undefined) counts.set(name, count + 1)
      }
    }
  }
  return candidates.filter(({ name }) => counts.get(name) === 1)
}

function mayBeCalledUnnamed(map: CodeMap, definition: Definition): boolean {
  const { name, path, decorators, owner, kind, exported } = definition
  const facts = map.file(path)
  const parent = parentOf(map, definition)
  if (!facts || facts.errors.length > 0 || decorators || kind === 'constructor' || kind === 'macro') return true
  if (STARTED_FROM_OUTSIDE.test(name) || isCalledByLanguage(name) || (parent && isCallable(parent))) return true
  if (facts.uses.some((use) => LOOKS_UP_NAMES.test(use.name))) return true
  // A base class may call a method that it only declares.
  if (owner && parent?.kind !== 'module')
    return exported || (facts.family !== 'go' && !(parent && isType(parent) && !parent.bases?.length))
  return exported && !isInternalModule(map, path)
}

/** Others import from it, and only by name: it is no entry point, and nothing passes all its exports on. */
function isInternalModule(map: CodeMap, path: string): boolean {
  const family = map.file(path)?.family
  if ((family !== 'javascript' && family !== 'python') || /(?:^|\/)(?:index|main|mod|__init__)\.\w+$/.test(path))
    return false
  const imports = map
    .dependents(path)
    .flatMap(
      (other) => map.file(other)?.imports.filter((each) => map.resolveImport(other, each).files.includes(path)) ?? [],
    )
  const isByName = imports.every((each) => each.name && each.name !== 'default' && !each.wildcard)
  return imports.length > 0 && isByName
}

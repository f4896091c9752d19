// Where the walk starts, and what in a change it cannot follow.
import { isTestPath } from '../../file-kinds.ts'
import type { CodeMap } from '../code-map.ts'
import type { Definition } from '../facts.ts'
import { type Spot, spotAround, spotOf } from '../testing/spot.ts'
import { loaders } from '../testing/steps.ts'
import { unresolvedMembers } from '../testing/unresolved.ts'
import type { FileChange } from './symbols.ts'

/** The old tree's map, and where the change moved its files. */
export interface Past {
  map: CodeMap
  moved: Map<string, string>
}

const PROSE = /\.(?:md|mdx|rst|adoc|txt|png|jpe?g|gif|svg|webp|ico|pdf)$/i
const NOT_READ_BY_TESTS =
  /(?:^|\/)(?:(?:readme|licen[sc]e|copying|notice|authors|contributing|changelog|changes|history|codeowners)(?:\.(?:md|rst|txt|adoc))?|\.(?:gitignore|editorconfig|mailmap|prettier\w*|eslint\w*)(?:\.\w+)?)$|^\.(?:github|ccg|ccc|vscode|idea|husky|circleci|claude|codex|gemini)\/|^\.gitlab-ci\.yml$|^[^/]+\.(?:md|rst)$/i
export const BUILD_SCRIPT: RegExp =
  /(?:^|\/)(?:[\w.-]+\.(?:config|conf|setup|workspace)\.[cm]?[jt]s|\.\w+rc\.[cm]?js|setup\.py|build\.(?:rs|zig))$/

export const removesNames = ({ status, symbols, before }: FileChange): boolean =>
  before !== undefined &&
  (status !== 'modified' || symbols.some(({ change }) => change === 'deleted' || change === 'renamed'))

/** Why the map cannot say which tests a file bears on, if it cannot. */
export function unfollowable(map: CodeMap, { path, oldPath, status, before }: FileChange): string | undefined {
  if (BUILD_SCRIPT.test(path)) return `${path} configures the build or the tests`
  const isMapped = status === 'deleted' ? before !== undefined : map.file(path) && (status !== 'renamed' || before)
  const isInert = (each: string): boolean =>
    !isTestPath(each) && (NOT_READ_BY_TESTS.test(each) || (/(?:^|\/)docs?\//.test(each) && PROSE.test(each)))
  return isMapped || [path, oldPath ?? path].every(isInert) ? undefined : `${path} is not code that the map can follow`
}

export function seedsOf(map: CodeMap, file: FileChange, past?: Past): Spot[] {
  const { path, oldPath, status, symbols, topLevel } = file
  const current = ({ id }: Definition): Spot[] => [map.definition(id) ?? []].flat().map(spotOf)
  const seeds = symbols.flatMap(({ after }) => (after ? current(after) : []))
  if (map.file(path) && (topLevel || status === 'renamed')) seeds.push({ path })
  if (!past) return seeds
  for (const { change, before } of symbols) {
    if (change === 'deleted' || change === 'renamed') seeds.push(...missing(map, past, before, path))
  }
  if (status === 'deleted' || status === 'renamed') seeds.push(...loadedIt(past, oldPath ?? path))
  return seeds.filter((seed) => map.file(seed.path))
}

/** What used a definition that is gone, whether that now fails or finds another. */
function missing(map: CodeMap, past: Past, gone: Definition, path: string): Spot[] {
  if (gone.test) return []
  const now = (old: Spot): Spot[] => {
    const moved = past.moved.get(old.path) ?? old.path
    const definition = old.definition && map.definition(moved + old.definition.id.slice(old.path.length))
    return old.definition && !definition ? [] : [{ path: moved, definition }]
  }
  const edges = [gone, ...past.map.overridden(gone)].flatMap((each) => past.map.references(each))
  const family = past.map.file(gone.path)?.family
  const byName = gone.owner ? unresolvedMembers(map, gone.name, family).map(spotAround) : []
  const parent = past.map.file(gone.path)?.definitions[gone.parent ?? -1]
  // With nothing that names it, a framework, a base class or a test runner may have been its caller.
  const around = parent ? now(spotOf(parent)) : edges.length === 0 ? [{ path }] : []
  const importers = edges.filter(({ use }) => use.kind === 'import').flatMap((edge) => now({ path: edge.path }))
  const stillImport = importers.filter((each) => map.file(each.path)?.imports.some(({ name }) => name === gone.name))
  return [
    ...edges
      .filter(({ use }) => use.kind !== 'import')
      .map(spotAround)
      .flatMap(now),
    ...stillImport,
    ...byName,
    ...around,
  ]
}

function loadedIt({ map, moved }: Past, path: string): Spot[] {
  return loaders(map, path).map((loader) => ({ path: moved.get(loader.path) ?? loader.path }))
}

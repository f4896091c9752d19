// pytest hands a fixture to every function with a parameter of its name, with no import or call to follow.
import type { CodeMap } from '../code-map.ts'
import type { Definition } from '../facts.ts'
import { folderOf } from '../resolve/project.ts'
import { holdsTests, isFixture, isUnder, linesOf, type Spot, spotOf } from './spot.ts'

const ASKS_BY_STRING = ['usefixtures', 'getfixturevalue']

export function fixtureUsers(map: CodeMap, fixture: Definition): Spot[] {
  if (!isFixture(fixture)) return []
  const { path, name, start, line } = fixture
  const declaration = linesOf(map, path)
    .slice(start.line - 1, line)
    .join('')
  if (/\bautouse\s*=\s*True/.test(declaration)) return [{ path }]
  const wanted = /\bname\s*=\s*["'](\w+)/.exec(declaration)?.[1] ?? name
  const inScope = visibleIn(map, path)
  const takers = map.paths
    .filter(inScope)
    .flatMap((other) => map.file(other)?.definitions ?? [])
    .filter(({ parameters }) => parameters?.some((parameter) => parameter.name === wanted))
  const askers = ASKS_BY_STRING.flatMap((call) => map.using(call)).filter(
    (other) => inScope(other) && linesOf(map, other).some((text) => text.includes(wanted)),
  )
  return [...takers.map(spotOf), ...askers.map((other) => ({ path: other }))]
}

/** A conftest.py serves its folder and a test module itself. Any other module may be a plugin, which serves all. */
function visibleIn(map: CodeMap, path: string): (other: string) => boolean {
  const facts = map.file(path)
  const isPrivate = facts && holdsTests(facts) && map.dependents(path).length === 0
  if (isPrivate) return (other) => other === path
  const folder = /(?:^|\/)conftest\.py$/.test(path) ? folderOf(path) : ''
  return (other) => other.endsWith('.py') && isUnder(folder, other)
}

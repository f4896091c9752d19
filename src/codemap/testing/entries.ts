// Files that nothing imports are started from outside: as a program, by a framework, or by a test runner's set-up.
import { isTestPath } from '../../file-kinds.ts'
import type { CodeMap, Site } from '../code-map.ts'
import { isRegistered } from './implicit.ts'
import { holdsTests, isInSample, linesOf, type Spot, type Step, stepsTo } from './spot.ts'
import type { Reached } from './walk.ts'

const STARTS_PROGRAMS =
  /^(?:(?:node:)?child_process|execa|cross-spawn|tinyexec|subprocess|pexpect|runpy|os\/exec|assert_cmd\b.*|std::process\b.*)$/
const THEIR_FUNCTIONS =
  'spawn spawnSync exec execSync execFile execFileSync fork execa execaSync execaNode subprocess Popen check_output check_call pexpect runpy Command'.split(
    ' ',
  )
const MAIN_GUARD = /^if\b.*(?:__name__ *==|require\.main *===?|import\.meta\.main)/
const SET_UP = /(?:set_?up|teardown|bootstrap)[^/]*$|\/env\.\w+$/i

export function isEntry(map: CodeMap, { path, definition }: Spot): boolean {
  const facts = map.file(path)
  return !definition && facts !== undefined && !holdsTests(facts) && map.dependents(path).length === 0
}

/** Whether a use runs only when its file is the program, and so not when the file is imported. */
export function isUnderMainGuard(map: CodeMap, { path, from, use }: Site): boolean {
  if (from || !map.file(path)?.uses.some(({ name }) => name === '__name__' || name === 'main')) return false
  const above = linesOf(map, path).slice(0, use.line)
  return MAIN_GUARD.test(above.findLast((line) => /^[^\s#/]/.test(line)) ?? '')
}

/** A test that starts a program may be starting this one. */
export function programStarters(map: CodeMap, program: string): Step[] {
  if (isInSample(program)) return []
  const candidates = [...new Set(THEIR_FUNCTIONS.flatMap((name) => map.using(name)))].filter(isTestPath)
  const starters = candidates.filter((path) =>
    map.file(path)?.imports.some(({ source }) => STARTS_PROGRAMS.test(source)),
  )
  return stepsTo(
    starters.map((path) => ({ path })),
    'possible',
  )
}

/** Why any test at all may run this spot, if that is so. */
export function blindSpot(map: CodeMap, spot: Reached): string | undefined {
  const { path, causes } = spot
  if (isInSample(path) || path.endsWith('conftest.py') || !isEntry(map, spot)) return undefined
  const inTests = map.file(path)?.isTest
  if (SET_UP.test(path) && (inTests || /jest|vitest|mocha|test/i.test(path))) return `${path} sets up every test`
  const registered = causes.find(
    ({ from }) => from.definition && isRegistered(from.definition) && !from.definition.skip,
  )
  return registered && !inTests
    ? `a framework calls ${registered.from.definition?.qualifiedName} in ${path}`
    : undefined
}

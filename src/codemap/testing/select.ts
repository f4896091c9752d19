// From the walk to advice: the tests that it reached, and whether they are enough.
import type { SelectedTest, TestAdvice } from '../changes/report.ts'
import type { CodeMap } from '../code-map.ts'
import { commandsFor, fullSuiteCommands, isBystander, projectFinder, type Selection } from './commands.ts'
import { blindSpot } from './entries.ts'
import { isTest, placeOf } from './spot.ts'
import type { Reached, Walk } from './walk.ts'

/** `doubts` are the reasons for the full suite that the change itself gives. */
export function adviseTests(map: CodeMap, root: string, walk: Walk, changed: string[], doubts: string[]): TestAdvice {
  const projectOf = projectFinder(map, root)
  const reached = [...walk.reached.values()]
  const tests = reached.filter((spot) => isTest(map, spot) && !isBystander(projectOf(spot.path), changed))
  const selection = byFile(tests)
  const selected = tests
    .filter(({ path, definition }) => !definition || selection.get(path))
    .map((test): SelectedTest => ({ ...placeOf(test), distance: test.distance }))
  const fullSuite = [
    ...doubts,
    ...reached.flatMap((spot) => blindSpot(map, spot) ?? []),
    ...(walk.unexplored.length > 0 ? ['the change reaches too much of the code to follow'] : []),
  ]
  const whole = fullSuite.length > 0 ? fullSuiteCommands(map, projectOf, changed) : undefined
  if (!whole) return { selected, fullSuite, ...commandsFor(map, projectOf, selection) }
  return {
    selected,
    fullSuite,
    commands: whole,
    withoutCommand: [...selection.keys()].filter((path) => !projectOf(path)),
  }
}

/** A whole file stands for the tests in it. */
function byFile(tests: Reached[]): Selection {
  const selection: Selection = new Map()
  for (const { path, definition } of tests) {
    if (!definition) selection.set(path, undefined)
    else if (!selection.has(path)) selection.set(path, [definition])
    else selection.get(path)?.push(definition)
  }
  return selection
}

import type { Workspace } from '../../config/load.ts'
import { changedLinks } from '../../git/links.ts'
import type { Change } from '../../git/objects.ts'
import type { MapOptions } from '../open.ts'
import { serviceChanges } from '../services/impact.ts'
import { readLayout } from '../services/layout.ts'
import { adviseTests } from '../testing/select.ts'
import { isTest, type Spot, spotOf } from '../testing/spot.ts'
import { describeSymbols, isWithdrawn } from './describe.ts'
import type { ChangeReport } from './report.ts'
import { unfollowable } from './seeds.ts'
import type { FileChange } from './symbols.ts'
import { type Trace, traceChange } from './trace.ts'

/** What a change does to the code, what it reaches, and which tests to run for it. */
export async function analyseChanges(
  workspace: Workspace,
  change: Change,
  { ignoreSkip = false }: MapOptions = {},
): Promise<ChangeReport> {
  const trace = await traceChange(workspace, change)
  const { map, files, walk } = trace
  const layout = readLayout(map)
  const symbols = describeSymbols(trace, ignoreSkip)
  const links = changedLinks(workspace.repo, change).map((path) => `${path} is a submodule or a symbolic link`)
  const paths = files.map(({ path }) => path)
  return {
    files: files.map(({ path, status, oldPath, topLevel }) => ({
      path,
      status,
      oldPath,
      topLevel,
      services: layout.servicesOf(path),
    })),
    symbols,
    untested: symbols
      .filter(({ callable, tested }) => callable && tested === 'no')
      .map(({ path, line, name }) => ({ path, line, name })),
    tests: adviseTests(map, workspace.repo.root, walk, paths, [...doubtsAbout(trace), ...links]),
    ...(await serviceChanges(workspace, trace, layout, ignoreSkip)),
  }
}

/** What in the change itself calls for the full suite. */
function doubtsAbout(trace: Trace): string[] {
  const { map, files, walk } = trace
  const selectsAny = [...walk.reached.values()].some((spot) => isTest(map, spot))
  // New code that nothing uses cannot break the old, so it does not overrule the tests that were found.
  const edited = ({ path, status, symbols, topLevel }: FileChange): Spot[] => [
    ...symbols.flatMap(({ change, after }) => (after && (change !== 'added' || !selectsAny) ? spotOf(after) : [])),
    ...(topLevel && status !== 'deleted' && (status !== 'added' || !selectsAny) ? [{ path }] : []),
  ]
  return files.flatMap((file) => {
    const reason = unfollowable(map, file)
    if (reason) return reason
    const lost = edited(file).find((spot) => !trace.selectsTests(spot))
    if (!lost) return []
    const name = lost.definition && !isWithdrawn(map, lost) ? lost.definition.qualifiedName : 'the change'
    return `no test is known to reach ${name} in ${file.path}`
  })
}

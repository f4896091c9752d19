import { openMap } from '../../codemap/open.ts'
import { describeServices } from '../../codemap/services/graph.ts'
import { initServices } from '../../codemap/services/init.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { dim } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { changeLines } from '../views/changes.ts'
import { servicesView } from '../views/services.ts'
import { openWorkspace } from '../workspace.ts'

const NEXT = 'Rename, join or split the services in .ccg/map.json, and commit both files.'

export async function run({ flag }: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const map = await openMap(workspace, 'worktree')
  const files = initServices(workspace, map)
  const graph = await describeServices(workspace, await map.refresh())
  const written = files.map(({ action, path, detail }) => ({ action, what: detail ? `${path} ${detail}` : path }))
  if (flag('json')) printJson({ files, ...graph })
  else
    print(
      ...changeLines(written),
      ...servicesView(graph, Number.POSITIVE_INFINITY),
      ...(files[0]?.action === 'added' ? ['', ...wrap(dim(NEXT))] : []),
    )
  return EXIT.pass
}

import { gatherInsights } from '../../codemap/insights/insights.ts'
import { openMap } from '../../codemap/open.ts'
import { describeServices } from '../../codemap/services/graph.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { insightsView } from '../views/insights.ts'
import { servicesView } from '../views/services.ts'
import { openWorkspace } from '../workspace.ts'

const MOST_SHOWN = 5

export async function run({ flag }: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const map = await openMap(workspace, 'worktree', { ignoreSkip: flag('ignore-skip') })
  const insights = gatherInsights(workspace, map)
  const services = await describeServices(workspace, map)
  const most = flag('all') ? Number.POSITIVE_INFINITY : MOST_SHOWN
  if (flag('json')) printJson({ ...insights, services })
  else print(...insightsView(insights, most), ...servicesView(services, 2 * most))
  return EXIT.pass
}

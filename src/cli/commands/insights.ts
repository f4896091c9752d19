import { writeFileSync } from 'node:fs'
import { gatherInsights, type Insights } from '../../codemap/insights/insights.ts'
import { openMap } from '../../codemap/open.ts'
import { describeServices } from '../../codemap/services/graph.ts'
import { CcgError, EXIT, type ExitCode, messageOf } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { insightsView } from '../views/insights.ts'
import { servicesView } from '../views/services.ts'
import { openWorkspace } from '../workspace.ts'

const MOST_SHOWN = 5

export async function run({ flag, option }: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const map = await openMap(workspace, 'worktree', { ignoreSkip: flag('ignore-skip') })
  const insights = gatherInsights(workspace, map)
  const file = option('html')
  if (file !== undefined) await writePage(file, workspace.repo, insights)
  if (file !== undefined && !flag('json')) return EXIT.pass
  const services = await describeServices(workspace, map)
  const most = flag('all') ? Number.POSITIVE_INFINITY : MOST_SHOWN
  if (flag('json')) printJson({ ...insights, services })
  else print(...insightsView(insights, most), ...servicesView(services, 2 * most))
  return EXIT.pass
}

async function writePage(file: string, repo: Repo, insights: Insights): Promise<void> {
  const page = (await import('../../serve/web/page.tsx')).insightsPage(repo, insights)
  try {
    writeFileSync(file, page)
  } catch (error) {
    throw new CcgError(
      'failed',
      `The page could not be written: ${messageOf(error)}`,
      'Give --html a file in a folder that exists.',
    )
  }
  say(`Wrote ${safe(file)}`)
}

import { loadSettings, type Settings } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { requireRecentGit } from '../../git/version.ts'
import { agentsNamed } from '../../install/agents/step.ts'
import { mendHooks } from '../../install/hooks.ts'
import { rememberingNewConfig } from '../../install/imported-config.ts'
import { install } from '../../install/install.ts'
import {
  addPrepareLine,
  installScript,
  manifestLackingLine,
  PREPARE_LINE,
  repoToArm,
} from '../../install/prepare-script.ts'
import type { Change } from '../../install/step.ts'
import type { AgentName } from '../../records/agent.ts'
import { selfCommand } from '../../self-command.ts'
import { confirm } from '../../terminal/ask.ts'
import { bold, dim, green } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { offerJobImport } from '../offer-job-import.ts'
import { offerProviders } from '../offer-providers.ts'
import { warn } from '../report-error.ts'
import { changedAnything, changeLines } from '../views/changes.ts'
import { openRecovered } from '../workspace.ts'

export async function run({ flag, options }: Invocation): Promise<ExitCode> {
  const agents = agentsNamed(options('agent'))
  if (flag('hooks-only')) say(...mendHooks(openRepo()).map(({ what }) => `ccg: kept ${safe(what)}`))
  else if (flag('auto')) await installUnasked()
  else {
    requireRecentGit()
    await installAndOffer(await openRecovered(), { local: flag('local'), yes: flag('yes'), json: flag('json'), agents })
  }
  return EXIT.pass
}

interface Flags {
  local: boolean
  yes: boolean
  json: boolean
  agents: AgentName[]
}

async function installUnasked(): Promise<void> {
  const repo = repoToArm(process.cwd(), process.env)
  if (!repo) return
  requireRecentGit()
  const changes = install(repo, { local: true, settings: await settingsIfValid(repo) })
  if (changedAnything(changes)) print(heading(repo, changes), ...changeLines(changes))
}

async function installAndOffer(repo: Repo, flags: Flags): Promise<void> {
  const settings = await settingsIfValid(repo)
  const changes = install(repo, { local: flags.local, agents: flags.agents, settings })
  if (flags.json) return printJson({ changes: [...changes, ...(await offerPrepareLine(repo, flags))] })

  print(heading(repo, changes), ...changeLines(changes))
  print(...changeLines(await offerPrepareLine(repo, flags)))
  if (settings) {
    await rememberingNewConfig(repo, () => offerJobImport({ repo, settings }, flags))
    await offerProviders({ repo, settings }, !flags.yes)
  }
  const next = `Commit, merge and push as usual. \`${selfCommand()} doctor\` checks the set-up.`
  if (changedAnything(changes)) print('', ...wrap(dim(next)))
}

async function settingsIfValid(repo: Repo): Promise<Settings | undefined> {
  try {
    return await loadSettings(repo)
  } catch (error) {
    if (!(error instanceof CcgError)) throw error
    warn(`Commits will fail until this is mended: ${error.message}`)
    return undefined
  }
}

const heading = (repo: Repo, changes: Change[]): string =>
  wrap(
    changedAnything(changes) ? `${bold('Guarding')} ${safe(repo.root)}` : 'Already installed; nothing changed.',
    `${green('✔')} `,
  ).join('\n')

async function offerPrepareLine(repo: Repo, { local, yes, json }: Flags): Promise<Change[]> {
  const file = local ? undefined : manifestLackingLine(repo, process.cwd())
  if (!file) return []
  const script = installScript(repo, file)
  const question = `Add a ${script} line to package.json, so that teammates get the hooks with the dependencies?`
  const answer = yes || (json ? undefined : await confirm(question))
  if (answer) return [addPrepareLine(repo, file)]
  const hint = `Teammates get the hooks with the dependencies if the ${script} script runs: ${PREPARE_LINE}`
  return answer === undefined ? [{ action: 'note', what: hint }] : []
}

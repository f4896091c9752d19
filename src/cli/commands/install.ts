import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { mendHooks } from '../../install/hooks.ts'
import { install } from '../../install/install.ts'
import { addPrepareLine, manifestLackingLine, PREPARE_LINE, repoToArm } from '../../install/prepare-script.ts'
import type { Change } from '../../install/step.ts'
import { selfCommand } from '../../self-command.ts'
import { confirm } from '../../terminal/ask.ts'
import { bold, dim, green } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { changedAnything, changeLines } from '../views/changes.ts'

export async function run({ flag }: Invocation): Promise<ExitCode> {
  if (flag('hooks-only')) say(...mendHooks(openRepo()).map(({ what }) => `ccg: kept ${safe(what)}`))
  else if (flag('auto')) await installUnasked()
  else await installAndOffer(openRepo(), { local: flag('local'), yes: flag('yes'), json: flag('json') })
  return EXIT.pass
}

interface Flags {
  local: boolean
  yes: boolean
  json: boolean
}

async function installUnasked(): Promise<void> {
  const repo = repoToArm(process.cwd(), process.env)
  const changes = repo ? await install(repo, { local: true }) : []
  if (repo && changedAnything(changes)) print(heading(repo, changes), ...changeLines(changes))
}

async function installAndOffer(repo: Repo, flags: Flags): Promise<void> {
  const changes = await install(repo, flags)
  if (flags.json) {
    printJson({ changes: [...changes, ...(await offerPrepareLine(repo, flags))] })
    return
  }
  print(heading(repo, changes), ...changeLines(changes))
  print(...changeLines(await offerPrepareLine(repo, flags)))
  if (!changedAnything(changes)) return
  const next = `Commit, merge and push as usual. \`${selfCommand()} doctor\` checks the set-up.`
  print('', ...wrap(dim(next)))
}

const heading = (repo: Repo, changes: Change[]): string =>
  wrap(
    changedAnything(changes) ? `${bold('Guarding')} ${safe(repo.root)}` : 'Already installed; nothing changed.',
    `${green('✔')} `,
  ).join('\n')

async function offerPrepareLine(repo: Repo, { local, yes, json }: Flags): Promise<Change[]> {
  const file = local ? undefined : manifestLackingLine(repo, process.cwd())
  if (!file) return []
  const question = 'Add a prepare line to package.json, so that teammates get the hooks from npm install?'
  const answer = yes || (json ? undefined : await confirm(question))
  if (answer) return [addPrepareLine(repo, file)]
  const hint = `Teammates get the hooks from npm install if the prepare script runs: ${PREPARE_LINE}`
  return answer === undefined ? [{ action: 'note', what: hint }] : []
}

import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { dismiss, undoDismissal } from '../../review/dismiss.ts'
import { readDismissals } from '../../review/dismissals.ts'
import { table } from '../../terminal/layout.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { dismissalText } from '../views/entries.ts'

export function run({ args, flag, option }: Invocation): ExitCode {
  const repo = openRepo()
  if (flag('list')) {
    const inForce = [...readDismissals(repo).values()]
    if (flag('json')) printJson(inForce)
    else if (inForce.length === 0) print('Nothing is dismissed.')
    else print(...table(inForce.map((dismissal) => [dismissal.finding, dismissalText(dismissal)])))
    return EXIT.pass
  }
  if (args.length === 0)
    throw new CcgError('usage', 'ccg dismiss needs the ID of a finding.', 'See: ccg dismiss --help')
  const results = args
    .map((id) => id.toLowerCase())
    .map((id) => (flag('undo') ? undoDismissal(repo, id) : dismiss(repo, id, option('reason'))))
  const dismissals = results.map(({ dismissal }) => dismissal)
  if (flag('json')) printJson(dismissals)
  else
    print(
      ...dismissals.map((each) => `${each.undone ? 'Restored' : 'Dismissed'} ${each.finding}: ${dismissalText(each)}`),
    )
  warn(...new Set(results.flatMap(({ warning }) => warning ?? [])))
  return EXIT.pass
}

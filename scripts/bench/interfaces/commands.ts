// One working day in order: set up, edit, ask, commit, push, merge, look back.
import { COMMANDS } from '../../../src/cli/areas.ts'
import { CLI } from '../../support/scratch-repo.ts'
import { fillLedger } from './ledger.ts'
import { demandAll, type Stage } from './stage.ts'

const [FINDINGS, NO_PROFILE] = [[0, 1], [2]]

/** `timeServers` runs while an edit is uncommitted. */
export async function timeCommands(stage: Stage, timeServers: () => Promise<void>): Promise<void> {
  const { repo, file, edit, time } = stage
  const timed = new Set(['mcp', 'serve'])
  // What follows a comma is a note for the table.
  const ccg = (name: string, more: string[] = [], statuses?: number[]): Promise<string> => {
    const words = (name.split(',')[0] as string).split(' ').filter((word) => !/^[A-Z]+$/.test(word))
    timed.add(words[0] as string)
    return time(name, [process.execPath, CLI, ...words, ...more], { statuses })
  }
  const git = (name: string, ...args: string[]): Promise<string> => time(name, ['git', ...args])

  await time('(empty Node)', [process.execPath, '-e', ''])
  await ccg('install --local --yes')
  for (const name of ['doctor', 'config list', 'completions bash', 'models']) await ccg(name)
  edit()
  repo.ccg('review')
  if (stage.reviews > 0) fillLedger(stage)

  edit()
  await ccg('changes, cold map')
  edit()
  await ccg('changes')
  await ccg('insights')
  await ccg('sast', [], FINDINGS)
  await ccg('sast --worktree', [], FINDINGS)
  const older = repo.git('rev-list', '--first-parent', '-100', 'HEAD').split('\n').at(-1) as string
  await ccg('deps --base REF, 100 commits', [older], [0, 3])
  await ccg('audit', [], [0, 3])
  await ccg('review')
  await timeServers()

  repo.git('commit', '-qam', 'feat: warm the hooks')
  edit()
  await git('git commit (pre-commit, prepare-commit-msg)', 'commit', '-am', 'feat: add a function')
  edit()
  await ccg('commit MESSAGE', ['feat: add another'])
  await ccg('check', [], FINDINGS)
  await git('git push (pre-push)', 'push', '-u', 'origin', 'work')
  edit()
  repo.git('commit', '-qam', 'feat: add one more')
  await ccg('push --yes')

  // Each side adds a function at the end of the file, which git alone cannot merge.
  const diverge = (): void => {
    repo.git('checkout', '-q', 'main')
    edit()
    repo.git('commit', '-qam', 'feat: add one on main')
    repo.git('checkout', '-q', 'work')
    edit()
    repo.git('commit', '-qam', 'feat: add one on work')
  }
  await ccg('ship main MESSAGE', [`feat: add ${edit()}`])
  diverge()
  await time('git merge (driver, post-merge)', ['git', 'merge', '--no-edit', 'main'], { statuses: FINDINGS })
  await ccg('resolve --list', [], FINDINGS)
  if (repo.git('ls-files', '--unmerged')) repo.git('merge', '--abort')
  diverge()
  await ccg('merge main', [], FINDINGS)
  if (repo.git('ls-files', '--unmerged')) repo.git('merge', '--abort')

  await ccg('log')
  await ccg('log PATH', [file.split('/')[0] as string])
  for (const name of ['show', 'usage', 'export', 'prompts', 'dismiss --list']) await ccg(name)
  await ccg('dismiss ID, unknown', ['ffffffff'], [2])
  await ccg('doctor, again')

  repo.write({ 'lefthook.yml': 'pre-commit:\n  commands:\n    count:\n      run: wc -l {staged_files}\n' })
  await ccg('import --local')
  await ccg('run pre-commit --all-files', ['--job', 'count'])
  await ccg('task start REQUEST', ['Add CSV export'])
  for (const name of ['supervisor', 'agent --list', 'patch --reset', 'init']) await ccg(name)
  await ccg('validate, no profile', [], NO_PROFILE)
  await ccg('uninstall')
  demandAll(
    'commands',
    COMMANDS.map(({ name }) => name),
    timed,
  )
}

import { CcgError } from '../errors.ts'
import { git } from './run.ts'

const OLDEST = '2.39'

/** Returns git's version, and refuses one that lacks commands which the hooks need. */
export function requireRecentGit(): string {
  const answer = git({ root: process.cwd(), env: process.env }, ['version'])
  const version = /\d+\.\d+/.exec(answer)?.[0]
  if (version && version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) {
    const hint = 'Upgrade git, then run this again.'
    throw new CcgError('failed', `ccg-hooks needs git ${OLDEST} or later, and this is git ${version}.`, hint)
  }
  return answer.replace('git version ', '')
}

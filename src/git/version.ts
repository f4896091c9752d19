import { CcgError } from '../errors.ts'
import { git } from './run.ts'

const OLDEST = '2.39'

/** Refuses a git that lacks commands which the hooks need. */
export function requireRecentGit(): void {
  const version = /\d+\.\d+/.exec(git({ root: process.cwd(), env: process.env }, ['version']))?.[0]
  if (version && version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) {
    const hint = 'Upgrade git, then run this again. Nothing was changed.'
    throw new CcgError('failed', `ccg-hooks needs git ${OLDEST} or later, and this is git ${version}.`, hint)
  }
}

import * as z from 'zod'
import type { Scope } from '../../git/comparison.ts'
import { WORD } from './tool.ts'

/** The options `--staged`, `--worktree` and `--base` of the commands. */
export const SCOPE = {
  scope: z.enum(['staged', 'uncommitted']).optional(),
  base: WORD.optional().describe('Since the fork from this revision'),
}

export const scopeOf = ({ scope, base }: { scope?: string; base?: string }): Scope => ({
  staged: scope === 'staged',
  worktree: scope === 'uncommitted',
  base,
})

import type { Scope } from '../git/comparison.ts'
import type { Invocation } from './command.ts'

export const scopeOf = ({ flag, option }: Invocation): Scope => ({
  staged: flag('staged'),
  worktree: flag('worktree'),
  base: option('base'),
})

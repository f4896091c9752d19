import type { Change } from '../../install/step.ts'
import { cyan, dim, green, red, yellow } from '../../terminal/colour.ts'
import { pad, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'

const COLOURS = { added: green, updated: cyan, removed: red, kept: dim, note: yellow }

/** What install or uninstall did, a line each. */
export const changeLines = (changes: Change[]): string[] =>
  changes.flatMap(({ action, what }) => wrap(safe(what), `  ${pad(COLOURS[action](action), 9)}`))

/** Whether anything on disk is different now. */
export const changedAnything = (changes: Change[]): boolean =>
  changes.some(({ action }) => action !== 'note' && action !== 'kept')

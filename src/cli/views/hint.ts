import { dim } from '../../terminal/colour.ts'
import { asTyped } from '../as-typed.ts'

/** What stands before a way forward. */
export const ARROW = `  ${dim('→')} `

/** A way forward on one line, so that its command can be copied. */
export const hint = (text: string): string => ARROW + asTyped(text)

import { openSync } from 'node:fs'
import { isatty } from 'node:tty'

/**
 * A descriptor for the keyboard of the person watching, or undefined when nobody is.
 * Git keeps a hook's stdin for itself, so the terminal is opened anew.
 */
export function openKeyboard(): number | undefined {
  if (process.env.CI || !isatty(2)) return undefined
  try {
    return openSync('/dev/tty', 'r')
  } catch {
    return undefined
  }
}

import { isRuntimeCopy } from '../package-root.ts'
import { selfCommand } from '../self-command.ts'

/** Advice with each `ccg COMMAND` as this user can type it. The hooks' own copy may be all they have. */
export const asTyped = (advice: string): string =>
  isRuntimeCopy ? advice.replace(/(?<=^|: |`)ccg(?= [a-z-])/g, selfCommand) : advice

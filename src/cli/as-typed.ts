import { packageRoot } from '../package-root.ts'
import { selfCommand } from '../self-command.ts'

/** Advice with each `ccg COMMAND` as this user can type it. The hooks' own copy may be all they have. */
export const asTyped = (advice: string): string =>
  packageRoot.endsWith('runtime') ? advice.replace(/(?<=^|: |`)ccg(?= [a-z-])/g, selfCommand) : advice

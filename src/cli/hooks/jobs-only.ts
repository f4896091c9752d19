import { EXIT, type ExitCode } from '../../errors.ts'

export const run = (_hook: string, _args: string[]): ExitCode => EXIT.failed

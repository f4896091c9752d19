import { EXIT, type ExitCode } from '../../errors.ts'

export const run = (_args: string[]): ExitCode => EXIT.failed

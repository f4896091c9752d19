import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { diagnose } from '../../install/doctor/doctor.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { doctorView } from '../views/doctor.ts'

export async function run({ flag }: Invocation): Promise<ExitCode> {
  const checks = await diagnose(openRepo(), flag('online'))
  const ok = checks.every(({ status }) => status !== 'fail')
  if (flag('json')) printJson({ ok, checks })
  else print(...doctorView(checks))
  return ok ? EXIT.pass : EXIT.blocked
}

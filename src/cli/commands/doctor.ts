import { EXIT, type ExitCode } from '../../errors.ts'
import { diagnose } from '../../install/doctor/doctor.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { doctorView } from '../views/doctor.ts'
import { openRecovered } from '../workspace.ts'

export async function run({ flag }: Invocation): Promise<ExitCode> {
  const checks = await diagnose(await openRecovered(), flag('online'))
  const ok = checks.every(({ status }) => status !== 'fail')
  if (flag('json')) printJson({ ok, checks })
  else print(...doctorView(checks))
  return ok ? EXIT.pass : EXIT.blocked
}

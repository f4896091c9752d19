import { once } from 'node:events'
import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { exportPages } from '../../ledger/history.ts'
import { safeJson } from '../../terminal/safe.ts'

export async function run(): Promise<ExitCode> {
  for (const page of exportPages(openRepo())) {
    if (!process.stdout.write(safeJson(page))) await once(process.stdout, 'drain')
  }
  return EXIT.pass
}

import { existsSync, readFileSync, writeSync } from 'node:fs'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { type DriverCall, runDriver } from '../../merge/driver.ts'
import { say } from '../../terminal/print.ts'
import { reportError } from '../report-error.ts'
import { driverLines } from '../views/merge-lines.ts'

const USAGE = 'Git calls it as: ccg merge-driver %O %A %B %L %P [%S %X %Y]'

/** `ccg merge-driver`. Once its arguments make sense it exits only 0 or 1, whatever goes wrong. */
export async function run(args: string[]): Promise<ExitCode> {
  const call = parseCall(args)
  try {
    const result = await runDriver(surroundings(), call)
    say(...driverLines(call.path, result))
    if (call.shim) writeSync(1, result.merged ? 'merged' : 'unmerged')
    return result.merged ? EXIT.pass : EXIT.blocked
  } catch (error) {
    reportError(error)
    return EXIT.blocked
  }
}

function parseCall(args: string[]): DriverCall {
  const status = /^--line-merge=(\d)$/.exec(args[0] ?? '')?.[1]
  const [base, ours, theirs, size = '7', path = ours, ...names] = status ? args.slice(1) : args
  if (!base || !ours || !theirs || !path) throw new CcgError('usage', 'ccg merge-driver needs three files.', USAGE)
  const missing = [base, ours, theirs].find((file) => !existsSync(file))
  if (missing) throw new CcgError('usage', `There is no file ${missing}.`, USAGE)
  if (!/^[1-9]\d{0,3}$/.test(size)) throw new CcgError('usage', `Expected a marker size, got "${size}".`, USAGE)
  const [baseLabel = '', oursLabel, theirsLabel] = names
  const labelled = oursLabel && theirsLabel && baseLabel !== '%S'
  return {
    files: { base, ours, theirs },
    markerSize: Number(size),
    path,
    labels: labelled ? { base: baseLabel, ours: oursLabel, theirs: theirsLabel } : undefined,
    shim: status ? { ours: readFileSync(0), clean: status === '0' } : undefined,
  }
}

// `merge-tree` also runs in a bare repository, where git starts the driver in the git directory.
// Outside any repository the files can still be merged.
function surroundings(): Repo {
  try {
    return openRepo()
  } catch {
    const root = process.cwd()
    return { root, gitDir: root, commonDir: root, env: process.env }
  }
}

// A clone with a remote of its own, a file to edit, and the means to time what runs there.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { execa } from 'execa'
import { categorise } from '../../../src/review/categories.ts'
import type { ScratchRepo } from '../../support/scratch-repo.ts'
import { hasExportedFunction, SOURCE_GLOBS, withSmallFunction } from '../edits.ts'
import { benchRepo } from '../harness.ts'

export interface Sample {
  ms: number
  cpuMs: number
  megabytes: number
}

export type Samples = Map<string, Sample>

export interface Stage {
  repo: ScratchRepo
  samples: Samples
  lines: number
  /** How many reviews the ledger is to hold. */
  reviews: number
  /** The middle one of the files that export a function. */
  file: string
  /** Adds a function to `file`, and returns its name. */
  edit(): string
  /** Times a program, which must end with one of `statuses`. */
  time(name: string, argv: string[], options?: { input?: string; statuses?: number[] }): Promise<string>
  /** Times a request to the server that runs as `pid`. */
  ask<Answer>(name: string, pid: number, request: () => Promise<Answer>): Promise<Answer>
  close(): void
}

export async function setStage(source: string, reviews: number): Promise<Stage> {
  const repo = benchRepo(source)
  const remote = join(repo.root, '../remote.git')
  repo.git('checkout', '-q', '-B', 'main')
  repo.git('clone', '-q', '--bare', '--shared', '.', remote)
  repo.git('remote', 'set-url', 'origin', remote)
  repo.git('fetch', '-q', '--prune')
  repo.git('remote', 'set-head', 'origin', 'main')
  repo.git('checkout', '-q', '-b', 'work')
  // No real agent is started, and no real database of advisories is asked.
  for (const name of ['claude', 'codex', 'gemini']) repo.write({ [`../bin/${name}`]: '#!/bin/sh\n' }, 0o755)
  const osv = createServer(async (request, response) => {
    const { queries } = (await json(request)) as { queries: unknown[] }
    response.end(JSON.stringify({ results: queries.map(() => ({})) }))
  })
  await once(osv.listen(0, '127.0.0.1'), 'listening')
  repo.env.PATH = `${join(repo.root, '../bin')}:${repo.env.PATH}`
  repo.env.CCG_OSV_URL = `http://127.0.0.1:${(osv.address() as AddressInfo).port}`

  const read = (path: string): string => readFileSync(join(repo.root, path), 'utf8')
  const paths = repo
    .git('ls-files', '-z', ...SOURCE_GLOBS)
    .split('\0')
    .filter(Boolean)
  const exporters = paths.filter((path) => categorise(path) === 'code' && hasExportedFunction(path, read(path)))
  const file = exporters[exporters.length >> 1]
  if (!file) throw new Error(`No file in ${source} exports a function.`)
  const samples: Samples = new Map()
  let edits = 0
  return {
    repo,
    samples,
    lines: paths.reduce((sum, path) => sum + read(path).split('\n').length - 1, 0),
    reviews,
    file,
    edit() {
      const name = `benchAdded${++edits}`
      repo.write({ [file]: withSmallFunction(file, read(file), name) })
      return name
    },
    async time(name, argv, { input = '', statuses = [0] } = {}) {
      const options = { cwd: repo.root, env: repo.env, extendEnv: false, input, reject: false, maxBuffer: 1 << 29 }
      const { exitCode, stdout, stderr, durationMs } = await execa(
        'time',
        ['-q', '-o', '../usage', '-f', '%U %S %M', ...argv],
        options,
      )
      if (!statuses.includes(exitCode ?? -1))
        throw new Error(`${name} exited with ${exitCode}: ${(stdout + stderr).slice(-2000)}`)
      const [user = 0, system = 0, kilobytes = 0] = read('../usage').split(' ').map(Number)
      samples.set(name, { ms: durationMs, cpuMs: 1000 * (user + system), megabytes: kilobytes / 1024 })
      return stdout
    },
    async ask(name, pid, request) {
      const [before, started] = [cpuMsOf(pid), performance.now()]
      const answer = await request()
      const ms = performance.now() - started
      const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])
      samples.set(name, { ms, cpuMs: cpuMsOf(pid) - before, megabytes: kilobytes / 1024 })
      return answer
    },
    close: () => void osv.close(),
  }
}

/** With its finished children. Linux counts in hundredths of a second. */
function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? []
  return fields.slice(11, 15).reduce((sum, ticks) => sum + 10 * Number(ticks), 0)
}

/** A benchmark of everything must not fall behind the product. */
export function demandAll(kind: string, offered: string[], timed: Set<string>): void {
  const missing = offered.filter((name) => !timed.has(name))
  if (missing.length > 0) throw new Error(`These ${kind} are not timed: ${missing.join(', ')}.`)
}

// A scenario on a small disk of its own, which every run gets afresh.
import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { messageOf } from '../../src/errors.ts'
import { readText, scratchFolder } from '../../src/files.ts'
import { scratchRepo } from '../support/scratch-repo.ts'
import { FIRST_CHECKS, LAST_CHECKS } from './checks.ts'
import { type Kind, LIST_PROCESSES } from './kinds.ts'
import type { Ending, Scenario } from './scenario.ts'

export interface Fault {
  kind: Kind
  point: number
  /** How many points a brief fault lasts. */
  length: number
}

export interface Outcome extends Ending {
  /** What each point was: the program, the call and the file. */
  points: string[]
  /** A process died, or the disk refused a call. */
  struck: boolean
  /** The first check that failed. */
  broken?: { check: string; why: string }
}

export interface Rig {
  checks: string[]
  /** Runs the command and, unless it only rehearses, the checks. */
  run(plan: { fault?: Fault; sabotage?: string; rehearse?: boolean }): Outcome
}

export function buildTripwire(): string {
  const library = join(scratchFolder(), 'tripwire.so')
  const source = join(import.meta.dirname, 'tripwire.c')
  const { status } = spawnSync('cc', ['-shared', '-fPIC', '-o', library, source, '-ldl'], { stdio: 'inherit' })
  if (status !== 0) throw new Error('Could not compile the tripwire.')
  return library
}

export function createRig(scenario: Scenario, tripwire: string): Rig {
  const repo = scratchRepo()
  const beside = (name: string): string => join(repo.root, '..', name)
  const checks = Object.entries({ ...FIRST_CHECKS, ...scenario.checks, ...LAST_CHECKS })
  scenario.prepare(repo)
  repo.run('cp', '-a', '.', beside('template'))

  function strike(fault?: Fault): Outcome {
    const { kind, point = 0, length = 0 } = fault ?? {}
    const [log, refused] = [beside('points'), beside('refused')]
    const temporary = kind?.sharesDisk ? join(repo.root, '.git/tmp') : beside('tmp')
    for (const path of [log, refused, temporary]) rmSync(path, { recursive: true, force: true })
    mkdirSync(temporary)
    const lift = kind?.lift?.(repo.root)
    const variables = {
      LD_PRELOAD: tripwire,
      TMPDIR: temporary,
      TRIP_LOG: log,
      TRIP_REFUSED: refused,
      ...(kind && { [`TRIP_${point}`]: kind.strike(repo.root) }),
      ...(kind?.brief && { [`TRIP_${point + length}`]: lift }),
    }
    const assignments = Object.entries(variables).map(([name, value]) => `${name}=${value}`)
    const words = ['--wait', 'env', ...assignments, 'sh', '-c', scenario.command]
    const { status, stdout, stderr, error } = repo.attempt('setsid', words, { timeout: 120_000 })
    if (error) throw error
    repo.run('timeout', '60', 'sh', '-c', `while [ -n "$(${LIST_PROCESSES})" ]; do sleep 0.05; done`)
    if (lift) repo.run('sh', '-c', lift)
    if (kind?.strandsLocks) {
      for (const lock of globSync('.git/**/*.lock', { cwd: repo.root, absolute: true, dot: true })) rmSync(lock)
    }
    const points = (readText(log)?.match(/.+/g) ?? []).map((line) => line.replaceAll(`${repo.root}/`, '').trim())
    const output = stdout + stderr
    const wasRefused = readText(refused) !== undefined || /No space left|Read-only file/i.test(output)
    return { status, output, points, struck: lift ? wasRefused : points.length >= point }
  }

  function firstBroken(ending: Ending, sabotage?: string): Outcome['broken'] {
    for (const [name, check] of checks) {
      if (name === sabotage) check.sabotage(repo, ending)
      try {
        check.verify(repo, ending)
      } catch (error) {
        return { check: name, why: messageOf(error) }
      }
    }
    return undefined
  }

  return {
    checks: checks.map(([name]) => name),
    run({ fault, sabotage, rehearse }) {
      repo.run('mount', '-t', 'tmpfs', '-o', 'size=32m', 'faults', repo.root)
      try {
        repo.run('cp', '-a', `${beside('template')}/.`, '.')
        const outcome = strike(fault)
        return { ...outcome, broken: rehearse ? undefined : firstBroken(outcome, sabotage) }
      } finally {
        repo.run('umount', '--lazy', repo.root)
      }
    },
  }
}

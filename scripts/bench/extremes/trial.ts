import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { scratchFolder } from '../../../src/files.ts'
import { CLI, type ScratchRepo, scratchRepo } from '../../support/scratch-repo.ts'

export const MEMORY_CAP_MB = 500
const PATIENCE_S = 60
const LONGEST_OUTPUT = 200_000
export const HEADING = `  ${'step'.padEnd(22)}  wall s   CPU s  Node MB  any MB  outcome`

const { randomText, ALPHABETS } = await import(new URL('../../../test/support/random-text.js', import.meta.url).href)
/** Planted at the start and at the end of each input. */
export const FIRST: string = `ghp_${randomText(36, 'first')}`
export const LAST: string = `AKIA${randomText(16, 'last', ALPHABETS.upper)}`
export const BOTH_SECRETS = [/GitHub token/, /AWS access key/]

// biome-ignore lint/suspicious/noControlCharactersInRegex: none of these may reach a terminal
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e]/
const CRASH = /^\s+at .*:\d+:\d+\)?$|FATAL ERROR|Maximum call stack|Invalid string length/m
const RECORD_PEAK = `process.on('exit', () =>
  require('fs').appendFileSync(__dirname + '/peaks', process.resourceUsage().maxRSS + '\\n'))`

export interface Expectation {
  /** 0 or 1 unless given. */
  status?: number | number[]
  says?: RegExp[]
  env?: NodeJS.ProcessEnv
  /** It is meant to print everything. */
  lengthy?: boolean
}

export interface Trial {
  /** Guarded, with `main` pushed to a bare `origin`. */
  repo: ScratchRepo
  tally: { steps: number; faults: number }
  /** Runs and judges a command line that starts with `git` or `ccg`. */
  step(words: string | string[], expected?: Expectation): Promise<void>
  /** Git with no hooks, to set the scene. */
  unguarded(...args: string[]): string
}

export type Cases = Record<string, (trial: Trial) => Promise<void>>

export function startTrial(): Trial {
  const repo = scratchRepo()
  const folder = scratchFolder()
  writeFileSync(join(folder, 'peak.cjs'), RECORD_PEAK)
  repo.git('commit', '-q', '--allow-empty', '-m', 'Start')
  repo.git('init', '-q', '--bare', join(folder, 'origin'))
  repo.git('remote', 'add', 'origin', join(folder, 'origin'))
  repo.git('push', '-q', 'origin', 'main')
  repo.ccg('install', '--local', '--yes')
  repo.git('switch', '-qc', 'work')
  const tally = { steps: 0, faults: 0 }

  async function step(line: string | string[], expected: Expectation = {}): Promise<void> {
    const words = typeof line === 'string' ? line.split(' ') : line
    const command = words[0] === 'ccg' ? [process.execPath, CLI, ...words.slice(1)] : words
    writeFileSync(join(folder, 'peaks'), '0\n')
    const timed = ['-qo', join(folder, 'time'), '-f', '%e %U %S %M', 'timeout', '-k1', `${PATIENCE_S}`, ...command]
    const { exitCode, all } = await execa('time', timed, {
      cwd: repo.root,
      env: { ...repo.env, NODE_OPTIONS: `--require ${join(folder, 'peak.cjs')}`, ...expected.env },
      extendEnv: false,
      stdin: 'ignore',
      all: true,
      reject: false,
    })
    const numbers = (name: string): number[] => readFileSync(join(folder, name), 'utf8').trim().split(/\s/).map(Number)
    const [wall = 0, user = 0, system = 0, anyKb = 0] = numbers('time')
    const nodeMb = Math.max(...numbers('peaks')) / 1024
    const faults = faultsIn(all, exitCode, nodeMb, expected)
    tally.steps++
    if (faults.length > 0) tally.faults++
    const figures = [wall.toFixed(1), (user + system).toFixed(1), nodeMb.toFixed(0), (anyKb / 1024).toFixed(0)]
    const label = words.filter((word) => /^[a-z-]+$/.test(word)).slice(0, 3)
    const outcome = [
      `exit ${exitCode}`,
      ...remarksOn(all.replace(/\s+/g, ' ')),
      ...faults.map((fault) => `FAULT: ${fault}`),
    ]
    console.log(`  ${label.join(' ').padEnd(22)}${figures.map((f) => f.padStart(8)).join('')}   ${outcome.join(', ')}`)
    if (process.env.SHOW) console.log(JSON.stringify(all.slice(0, 2500)).replaceAll('\\n', '\n'))
  }
  return { repo, tally, step, unguarded: (...args) => repo.git('-c', 'core.hooksPath=/dev/null', ...args) }
}

function faultsIn(output: string, status: number | undefined, nodeMb: number, expected: Expectation): string[] {
  const flat = output.replace(/\s+/g, ' ')
  return [
    status === 124 && `still running after ${PATIENCE_S} s`,
    ![expected.status ?? [0, 1]].flat().includes(Number(status)) && 'wrong exit status',
    nodeMb > MEMORY_CAP_MB && 'over the memory cap',
    CRASH.test(output) && 'crashed',
    CONTROL.test(output) && 'printed a control character',
    [FIRST, LAST].some((secret) => output.includes(secret)) && 'printed a secret',
    !expected.lengthy && output.length > LONGEST_OUTPUT && `printed ${output.length} characters`,
    ...(expected.says ?? []).map((pattern) => !pattern.test(flat) && `did not say ${pattern}`),
  ].filter((fault) => typeof fault === 'string')
}

const remarksOn = (output: string): string[] => [
  ...(BOTH_SECRETS.every((pattern) => pattern.test(output)) ? ['both secrets found'] : []),
  ...(/not checked|not code that the map|larger than|left out|"skipped": ?\[ ?\{/i.test(output)
    ? ['says what it left out']
    : []),
]

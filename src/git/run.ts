// Plumbing goes through node:child_process: loading execa would add a third to the time of a whole commit.
import { spawn, spawnSync } from 'node:child_process'
import { CcgError, codeOf } from '../errors.ts'

/** Where git runs, and with which variables. A `Repo` is one. */
export interface GitPlace {
  root: string
  env: NodeJS.ProcessEnv
}

export interface GitOptions {
  input?: string | Uint8Array
  /** Added to the place's variables; undefined removes one. */
  env?: NodeJS.ProcessEnv
}

export interface GitResult {
  status: number
  stdout: Buffer
  stderr: string
}

// File names are never patterns, and no variable may reshape a patch.
const PINNED = {
  GIT_LITERAL_PATHSPECS: '1',
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_OPTIONAL_LOCKS: '0',
  GIT_DIFF_OPTS: undefined,
  GIT_EXTERNAL_DIFF: undefined,
}

/** Runs git and reports how it ended, without judging the status. */
export function runGit(place: GitPlace, args: string[], options: GitOptions = {}): GitResult {
  const { status, signal, stdout, stderr, error } = spawnSync('git', args, {
    ...spawnOptions(place, options),
    input: options.input,
    maxBuffer: Number.POSITIVE_INFINITY,
  })
  if (error && codeOf(error) !== 'EPIPE') throw cannotStart(error)
  // A caller would take it for git's "no".
  if (status === null) throw gitFailure(args, `it was ended by ${signal}`)
  return { status, stdout, stderr: stderr.toString() }
}

/** Git's output as bytes. A failure throws. */
export function gitBytes(place: GitPlace, args: string[], options?: GitOptions): Buffer {
  const { status, stdout, stderr } = runGit(place, args, options)
  if (status !== 0) throw gitFailure(args, stderr)
  return stdout
}

/** Git's output as text, less the final newline. A failure throws. */
export const git = (place: GitPlace, args: string[], options?: GitOptions): string =>
  asText(gitBytes(place, args, options))

/** Like `git`, for questions that git answers with "no" by failing. */
export function tryGit(place: GitPlace, args: string[], options?: GitOptions): string | undefined {
  const { status, stdout } = runGit(place, args, options)
  return status === 0 ? asText(stdout) : undefined
}

/** Git's output, unless it fails or prints over `maxBuffer` bytes. */
export function gitIfShort(
  place: GitPlace,
  args: string[],
  options: GitOptions,
  maxBuffer: number,
): Buffer | undefined {
  const run = spawnSync('git', args, { ...spawnOptions(place, options), input: options.input, maxBuffer })
  return run.status === 0 && !run.error ? run.stdout : undefined
}

/** Git's output in chunks, for what may not fit in memory. Leaving the loop early stops git. */
export async function* streamGit(place: GitPlace, args: string[], options: GitOptions = {}): AsyncGenerator<Buffer> {
  // Most output is short, and a child's streams cost 3 ms to set up. Callers only read, so git may run twice.
  const short = gitIfShort(place, args, options, 1 << 18)
  if (short) return yield short
  const child = spawn('git', args, spawnOptions(place, options))
  let stderr = ''
  child.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  const ended = new Promise<number | Error | null>((resolve) => child.once('close', resolve).once('error', resolve))
  // If git stops reading, its exit status says why.
  child.stdin.on('error', () => {}).end(options.input)
  try {
    yield* child.stdout
    const status = await ended
    if (status instanceof Error) throw cannotStart(status)
    if (status !== 0) throw gitFailure(args, stderr)
  } finally {
    child.kill()
  }
}

/** The fields of `-z` output. */
export const splitNul = (output: string): string[] => output.split('\0').slice(0, -1)

/** The lines of git's output; none when it printed nothing. */
export const splitLines = (output: string): string[] => (output === '' ? [] : output.split('\n'))

const asText = (stdout: Buffer): string => stdout.toString().replace(/\n$/, '')

const spawnOptions = (place: GitPlace, { env }: GitOptions): { cwd: string; env: NodeJS.ProcessEnv } => ({
  cwd: place.root,
  env: { ...place.env, ...PINNED, ...env },
})

const cannotStart = (error: Error): CcgError =>
  new CcgError(
    'failed',
    `Could not start git: ${error.message}`,
    codeOf(error) === 'EPERM'
      ? "In an agent's sandbox, ask to run this command outside it."
      : 'Check that git is on PATH.',
  )

function gitFailure(args: string[], stderr: string): CcgError {
  const command = args.find((word, index) => !word.startsWith('-') && args[index - 1] !== '-c')
  const locked = /could not lock config file (.+): File exists/.exec(stderr)?.[1]
  const hints = locked ? [`If no git is running, a killed one left ${locked}.lock behind: delete it.`] : []
  return new CcgError('failed', `git ${command} failed: ${stderr.trim() || 'it gave no reason'}`, ...hints)
}

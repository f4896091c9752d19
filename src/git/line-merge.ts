// Git's line merge of one file.
import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../errors.ts'
import { scratchFolder } from '../files.ts'
import { packageRoot } from '../package-root.ts'
import { type GitPlace, runGit } from './run.ts'

export type Three<T> = Record<'base' | 'ours' | 'theirs', T>

export interface LineMergeInput {
  /** Paths of the three versions. */
  files: Three<string>
  markerSize: number
  labels: Three<string>
}

export interface LineMerged {
  clean: boolean
  bytes: Buffer
}

export const mapThree = <From, To>({ base, ours, theirs }: Three<From>, map: (from: From) => To): Three<To> => ({
  base: map(base),
  ours: map(ours),
  theirs: map(theirs),
})

/** Puts contents in scratch files, where git can read them. */
export function toFiles<Name extends string>(contents: Record<Name, Uint8Array | string>): Record<Name, string> {
  const folder = scratchFolder()
  const files = Object.entries<Uint8Array | string>(contents).map(([name, content]) => {
    writeFileSync(join(folder, name), content)
    return [name, join(folder, name)]
  })
  return Object.fromEntries(files)
}

/** What a merge with these `-X` options makes of the file. The driver's shim runs the same script. */
export function mergeAsGit(place: GitPlace, input: LineMergeInput, options: string[] = []): Promise<LineMerged> {
  const { files, markerSize, labels } = input
  const script = join(packageRoot, 'hooks', 'line-merge')
  const args = [script, files.base, files.ours, files.theirs, `${markerSize}`, labels.base, labels.ours, labels.theirs]
  const settings = { cwd: place.root, env: place.env, encoding: 'buffer', maxBuffer: Infinity } as const
  return new Promise((resolve, reject) =>
    execFile('sh', [...args, ...options.map((option) => `-X${option}`)], settings, (error, bytes) =>
      error && error.code !== 1 ? reject(failure()) : resolve({ clean: !error, bytes }),
    ),
  )
}

/** `git merge-file`, which is how git merges outside a merge, as in `checkout --merge`. */
export function mergeFile(place: GitPlace, { files, markerSize, labels }: LineMergeInput, style?: string): LineMerged {
  const { status, stdout } = runGit(place, [
    ...(style ? ['-c', `merge.conflictStyle=${style}`] : []),
    ...['merge-file', '-q', '-p', `--marker-size=${markerSize}`],
    ...['-L', labels.ours, '-L', labels.base, '-L', labels.theirs, files.ours, files.base, files.theirs],
  ])
  if (status > 127) throw failure()
  return { clean: status === 0, bytes: stdout }
}

const failure = (): CcgError => new CcgError('failed', 'Git could not merge the lines of this file.')

import { posix } from 'node:path'
import type { Workspace } from '../../config/load.ts'
import { decode } from '../../files.ts'
import { readObjects } from '../../git/objects.ts'
import { git, splitNul } from '../../git/run.ts'
import { scrub } from '../../providers/scrub.ts'
import type { Withheld } from './withheld.ts'

const NAMES = ['AGENTS.md', 'CLAUDE.md']
const SPEC_FOLDER = '.ccg/spec'

/**
 * Gives the redacted guidelines that apply to a path, the nearest first.
 * They are read from the base, so that a change cannot write the rules it is judged by.
 */
export function readGuidelines(
  { repo, settings }: Workspace,
  base: string,
  paths: string[],
  withheld: Withheld,
): (path: string) => string[] {
  const specs = splitNul(git(repo, ['ls-tree', '-r', '-z', '--name-only', base, '--', SPEC_FOLDER])).filter((path) =>
    /\.(?:md|txt)$/i.test(path),
  )
  const candidates = (path: string): string[] => [...above(path), ...specs]
  const files = [...new Set(paths.flatMap(candidates))].filter((file) => !withheld(file))
  const blobs = readObjects(
    repo,
    files.map((file) => `${base}:${file}`),
  )
  const texts = new Map(
    files.map((file, index) => {
      const blob = blobs[index]
      return [file, blob && `From ${file}:\n${scrub(settings, decode(blob)).trim()}`]
    }),
  )
  return (path) => candidates(path).flatMap((file) => texts.get(file) ?? [])
}

function above(path: string): string[] {
  const folder = posix.dirname(path)
  return [...NAMES.map((name) => posix.join(folder, name)), ...(folder === '.' ? [] : above(folder))]
}

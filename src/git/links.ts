import type { Change } from './objects.ts'
import { type GitPlace, git, splitNul } from './run.ts'

/** The submodules and symbolic links that a change adds, moves or removes. */
export function changedLinks(place: GitPlace, { base, tree }: Change): string[] {
  const fields = splitNul(git(place, ['diff-tree', '-r', '-z', '--ignore-submodules=none', base, tree]))
  return fields.filter((_, at) => at % 2 === 1 && /^:(?:\d+ )?1[26]0000 /.test(fields[at - 1] as string))
}

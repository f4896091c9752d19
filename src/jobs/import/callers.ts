import { readFileSync } from 'node:fs'
import { relative } from 'node:path'
import { globSync } from 'tinyglobby'
import type { Repo } from '../../git/repo.ts'
import type { Source } from './sources.ts'

/** What to do so that the imported jobs do not also run through the tool that they came from. */
export function stepsToRetire(repo: Repo, sources: Source[]): string[] {
  const lefthook = sources.find(({ tool }) => tool === 'lefthook')
  const steps = lefthook
    ? [`Remove lefthook: delete ${lefthook.path}, the dependency, and its files in .git/hooks`]
    : []
  if (!sources.some(({ tool }) => tool === 'lint-staged')) return steps
  const callers = callersOf(repo, 'lint-staged').map((place) => `Remove lint-staged from ${place}`)
  return [
    ...steps,
    ...(callers.length > 0 ? callers : ['Remove the call to lint-staged from your pre-commit hook, if it has one.']),
  ]
}

/** The lines, as `path:number`, where a pre-commit hook or a package script starts the tool. */
export function callersOf({ root, commonDir }: Repo, tool: Source['tool']): string[] {
  const call = new RegExp(`^[^#]*${tool}(?!"\\s*:)`)
  const search = { dot: true, absolute: true, expandDirectories: false }
  const scripts = [
    ...globSync(['.*/pre-commit', '*/pre-commit', 'package.json', '.{huskyrc,simple-git-hooks}*'], {
      ...search,
      cwd: root,
    }),
    ...globSync(['hooks/pre-commit*', 'ccg/*/pre-commit*'], { ...search, cwd: commonDir }),
  ]
  return scripts.flatMap((path) =>
    readFileSync(path, 'utf8')
      .split('\n')
      .flatMap((line, index) => (call.test(line) ? `${relative(root, path)}:${index + 1}` : [])),
  )
}

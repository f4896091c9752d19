import { loadSettings } from '../../src/config/load.ts'
import { openRepo } from '../../src/git/repo.ts'
import { applyRules } from '../../src/review/rules/apply.ts'
import { createRepo } from './sandbox.js'

export async function workspaceOf({ root, env }) {
  const repo = openRepo(root, env)
  return { repo, settings: await loadSettings(repo, 'HEAD') }
}

/** What the rules make of the staged change. */
export const reviewStaged = async (repo) =>
  applyRules(await workspaceOf(repo), { base: 'HEAD', tree: repo.git('write-tree') })

/** What the rules make of writing `after` over a commit of `before`. */
export function reviewEdit(before, after, settings = {}) {
  const repo = createRepo({ files: { 'first.txt': 'first\n', ...before } })
  repo.stage(after)
  return reviewStaged(repo.with(settings))
}

/** One short line for each finding, sorted. */
export const outline = ({ findings }) =>
  findings.map(({ file, line, source, severity }) => `${file}:${line} ${source.slice(5)} ${severity}`).sort()

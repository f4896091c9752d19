import { mappedLanguageOf } from '../codemap/languages.ts'
import type { Workspace } from '../config/load.ts'
import type { Scorecard } from '../records/push.ts'

/** Nothing of the map is loaded unless code in one of its languages was changed. */
export async function reachOfTests(
  workspace: Workspace,
  changes: Scorecard['changes'],
  files: Scorecard['files'],
): Promise<Scorecard['testReach']> {
  const code = files
    .filter(({ path, category }) => category === 'code' && mappedLanguageOf(path))
    .map(({ path }) => path)
  if (code.length === 0) return undefined
  const { testReach } = await import('../codemap/changes/coverage.ts')
  // A partial clone or a broken grammar must not stop a push.
  return (await testReach(workspace, changes, new Set(code)).catch(() => undefined)) ?? 'not-mapped'
}

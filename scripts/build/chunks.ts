// A chunk costs a fifth of a millisecond to load, and left alone the bundler makes over fifty for one commit.
import type { ChunkingContext } from 'rolldown'

const START = 'cli/main'
const GATE = `${START}|cli/hooks/(dispatch|pre-commit)`
const LEDGER = 'ledger/(ledger|open)'
const AGENT = [
  'cli/hooks/agent|agent/hook/(run|handlers|journal)|agent/guard/deny',
  'agent/tasks/hooks/(rows|prompt|remind|notes|before-tool|after-tool)',
].join('|')

/** The runs that people wait for, each with the files under src/ from which its plain imports lead to all it loads. */
const RUNS = {
  start: START,
  gate: GATE,
  commit: `${GATE}|${LEDGER}|review/rules/apply`,
  jobs: `${GATE}|${LEDGER}|config/repo-config|cli/hooks/hook-jobs|jobs/run`,
  merge: `${START}|${LEDGER}|cli/hooks/merge-driver`,
  agent: AGENT,
  shell: `${AGENT}|agent/guard/script|agent/hook/shell-reads|agent/tasks/hooks/shell-effects`,
  prompt: `${AGENT}|agent/hook/begin-request`,
}
const ROOTS = Object.entries(RUNS).map(([run, files]) => ({ run, pattern: new RegExp(`/src/(${files})\\.ts$`) }))

/** Modules that the same runs load share a chunk, so no run loads what it does not need. */
export function chunkOf(id: string, graph: ChunkingContext): string | undefined {
  if (graph.getModuleInfo(id)?.isEntry) return undefined
  const users = new Set([id])
  for (const user of users) for (const importer of graph.getModuleInfo(user)?.importers ?? []) users.add(importer)
  const paths = [...users].map((user) => user.replaceAll('\\', '/'))
  const runs = ROOTS.filter(({ pattern }) => paths.some((path) => pattern.test(path)))
  if (runs.length === 0) return undefined
  // A git hook may reach a shared module by import(), and must not get the agents' code with it.
  return runs.map(({ run }) => run).join('-') + (paths[0]?.includes('/src/agent/') ? '-own' : '')
}

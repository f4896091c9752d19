import { isAbsolute } from 'node:path'
import type { CodeMap } from '../../../codemap/code-map.ts'
import { readLedger } from '../../../ledger/ledger.ts'
import { agentActivity } from '../../../ledger/trends.ts'
import type { AgentName, FileSpan } from '../../../records/agent.ts'
import { drawnDefinitions } from '../architecture/code.ts'
import type { Site } from '../site.ts'

/** One definition that an agent read or edited, or a whole file when there is no `name`. */
export interface Step {
  /** Stays the same as newer steps arrive. */
  key: string
  ts: string
  agent: AgentName
  action: 'read' | 'edit'
  /** The start of the prompt that led to it. */
  request?: string
  path: string
  name?: string
  line?: number
}

const MOST_EVENTS = 500
const LONGEST_REQUEST = 200

/** Oldest first. Lines are matched to the files as they are now. */
export async function timeline({ repo, live }: Site): Promise<Step[]> {
  const events = readLedger(repo, (ledger) => agentActivity(ledger, MOST_EVENTS))
  if (events.length === 0) return []
  const map = await live.current()
  const prompts = new Map(events.flatMap((event) => (event.type === 'prompt' ? [[event.id, event.text]] : [])))
  return events.flatMap((event) => {
    if (event.type !== 'read' && event.type !== 'edit') return []
    const { id, ts, agent, type: action, tool, files } = event
    const request = prompts.get(event.request ?? '')?.slice(0, LONGEST_REQUEST)
    // It names no lines, which for any other tool means all of them.
    const isRevert = tool.endsWith('edit_revert')
    return files
      .filter(({ path }) => !isAbsolute(path))
      .flatMap((file) => (isRevert ? { path: file.path } : placesIn(map, file)))
      .map((place, at) => ({ key: `${id}-${at}`, ts, agent, action, request, ...place }))
  })
}

function placesIn(map: CodeMap, { path, lines }: FileSpan): Pick<Step, 'path' | 'name' | 'line'>[] {
  const touched = drawnDefinitions(map, path).filter(
    ({ start, end }) => !lines || lines.some(([first, last]) => start.line <= last && end.line >= first),
  )
  const holders = new Set(touched.map(({ parent }) => parent))
  const places = touched
    .filter(({ index }) => !holders.has(index))
    .map(({ qualifiedName, line }) => ({ path, name: qualifiedName, line }))
  return places.length > 0 ? places : [{ path, line: lines?.[0]?.[0] }]
}

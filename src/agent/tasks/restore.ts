import { clip } from '../../review/models/limits.ts'
import { SPEC_FOLDER } from './active.ts'
import { guidesIn, renderGuides, specsFor } from './guidance.ts'
import { phasesOf } from './machine.ts'
import { readDocument, type State } from './state.ts'
import { tagged } from './tagged.ts'
import { tallied } from './tally.ts'
import { AXES, type Axis, taskPath } from './task.ts'
import { gateLines, runnable } from './wording.ts'

// Claude Code cuts context at 10,000 characters. The rest is left for <ccg-state>.
const ROOM = 8000
const [REQUEST_ROOM, LIST_ROOM, NAMES_ROOM] = [2000, 700, 600]

/** The whole task, for an agent that knows nothing of it. A part that is cut says where the rest is. */
export async function wholeTask(state: State): Promise<string> {
  const { repo, task, plan, facts } = state
  const { classification } = task
  const edited = [...new Set(tallied(repo, 'edited'))]
  const part = (title: string, text: string, room = LIST_ROOM): string => text && `${title}: ${clip(text, room)}`
  const label = (axis: Axis): string => `${axis} ${classification[axis]} (${classification.reasons[axis]})`
  const phases = phasesOf(task).map(({ name }) => name)
  const known = [
    runnable('A ccg-hooks task is under way. `ccg task --json` prints all of it.'),
    part('Request', task.request, REQUEST_ROOM),
    part('Project', task.project),
    part('Class', (Object.keys(AXES) as Axis[]).map(label).join('; ')),
    part('Phases', phases.join(', ')),
    part('History', task.history.toReversed().join(' ')),
    part('Analysis', readDocument(repo, task, 'analysis.md') ? taskPath(task, 'analysis.md') : (task.analysis ?? '')),
    part('Edited', edited.join(', ')),
    part('Gates', gateLines(task).join('\n'), 2 * LIST_ROOM),
  ].filter(Boolean)
  const title = `Plan (${facts.approved ? 'approved' : 'not approved'}; whole in ${taskPath(task, 'plan.md')})`
  const free = ROOM - NAMES_ROOM - Buffer.byteLength(known.join('\n') + title)
  const text = tagged('ccg-task', [...known, part(title, plan && `\n${plan}`, free)].join('\n').trim())

  const specs = await specsFor(await guidesIn(repo, SPEC_FOLDER), [...task.paths, ...edited])
  return `${text}\n${await renderGuides(repo, 'ccg-spec', specs, ROOM - NAMES_ROOM - Buffer.byteLength(text))}`.trim()
}

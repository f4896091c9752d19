// A sub-agent's start event holds no brief, so the paths in the briefs are noted when the lead sends them.
import type { HookCall, Outcome } from '../../hook/event.ts'
import { pathFromRoot } from '../../hook/locate.ts'
import type { Request } from '../../hook/session.ts'
import { hasTask, SPEC_FOLDER } from '../active.ts'
import { pathsIn } from '../classify/project.ts'
import { guidesIn, renderGuides, specsFor } from '../guidance.ts'
import { subtasksOf } from '../plan.ts'
import { activeState } from '../state.ts'
import { tagged } from '../tagged.ts'
import { tallied, tally } from '../tally.ts'
import { taskPath } from '../task.ts'
import { lockOf } from '../wording.ts'

const ROOM = 7000
const MOST_OWNERSHIP = 1500

export async function noteBrief({ event, repo }: HookCall): Promise<Outcome | undefined> {
  const brief = event.tool?.text ?? ''
  const words = new Set(brief.toLowerCase().match(/[\p{L}\d_-]+/gu))
  const owned = subtasksOf(activeState(repo)?.plan ?? '').flatMap(({ name, files }) =>
    words.has(name.toLowerCase()) ? files : [],
  )
  const named = pathsIn(brief).map((path) => (path.startsWith('/') ? pathFromRoot(repo, repo.root, path) : path))
  const paths = named.length > 0 ? named : owned
  if (event.agent !== 'gemini') return void tally(repo, 'briefed', paths)

  // Gemini has no such event, and drops context here, so the lead has to pass the specs on.
  const specs = await specsFor(await guidesIn(repo, SPEC_FOLDER), paths)
  const missing = specs.map(({ path }) => path).filter((path) => !brief.includes(path))
  return missing.length > 0
    ? { block: `Send it again, and tell it to read these first: ${missing.join(', ')}` }
    : undefined
}

/** Gives a sub-agent the rules of the task and the specs for its paths. */
export async function briefSubagent({ repo, session }: HookCall): Promise<Outcome> {
  const state = activeState(repo)
  const briefed = hasTask(repo) ? tallied(repo, 'briefed') : []
  const subtasks = state?.facts.approved ? subtasksOf(state.plan) : []
  const fallback = [...pathsIn(session.get<Request>('request')?.text ?? ''), ...pathsIn(state?.plan ?? '')]
  const paths = briefed.length > 0 ? briefed : [...fallback, ...(state?.task.paths ?? [])]
  const specs = await renderGuides(repo, 'ccg-spec', await specsFor(await guidesIn(repo, SPEC_FOLDER), paths), ROOM)
  if (!state) return { context: specs }

  const lock = lockOf(state)
  const ownership = subtasks.map(({ name, files }) => `- ${name}: ${files.join(', ')}`).join('\n')
  const lines = [
    `You work for the task: ${state.task.title}`,
    state.plan && `Its plan is in ${taskPath(state.task, 'plan.md')}.`,
    lock && `Edits are denied: ${lock}.`,
    ownership && `You may edit the files of one subtask only.\n${ownership.slice(0, MOST_OWNERSHIP)}`,
  ]
  return { context: `${tagged('ccg-task', lines.filter(Boolean).join('\n'))}\n${specs}`.trim() }
}

import { escapeMarkdown } from '../../review/markdown.ts'
import type { Target } from '../../review/target.ts'
import { plural } from '../../text.ts'
import { type ChangedFile, filesOf } from './change.ts'
import { isGate, needsOf } from './machine.ts'
import type { State } from './state.ts'
import { hasFolder, save, writeInFolder } from './store.ts'
import { AXES, type Axis, type Task } from './task.ts'

const MOST_FILES = 100

/** Ends the task, and keeps its report. */
export async function closeTask(state: State, change: Target): Promise<{ state: State; report: string }> {
  const task: Task = { ...state.task, status: 'done' }
  const report = await reportOn(task, change)
  if (hasFolder(task)) writeInFolder(state.repo, task, 'report.md', report)
  return { state: save(state.repo, { ...state, task, report }, state.task), report }
}

/** What was asked, what changed and what really checked it, in Markdown. */
export async function reportOn(task: Task, change: Target): Promise<string> {
  const { classification, approval, analysis } = task
  const files = await filesOf(change)
  const more = files.length > MOST_FILES ? [`and ${plural(files.length - MOST_FILES, 'more file')}`] : []
  const sections = [
    `# ${escapeMarkdown(task.title)}`,
    list([
      `Task: ${task.id}, ${task.strategy}, ${task.status === 'done' ? 'done' : `in phase ${task.phase}`}`,
      ...(Object.keys(AXES) as Axis[]).map(
        (axis) => `${axis}: ${classification[axis]} (${classification.reasons[axis]})`,
      ),
      ...task.history,
      ...(analysis ? [`Analysis: ${analysis}`] : []),
      ...(approval ? [`Plan ${approval.hash} approved by ${approval.by} at ${approval.at}`] : []),
    ]),
    '## Changes',
    files.length > 0 ? list([...files.slice(0, MOST_FILES).map(fileLine), ...more]) : 'No file changed.',
    ...gateSection(task, change.tree),
  ]
  return `${sections.join('\n\n')}\n`
}

const list = (items: string[], indent = ''): string =>
  items.map((item) => `${indent}- ${escapeMarkdown(item.replace(/\s+/g, ' '))}`).join('\n')

const fileLine = ({ path, status, added, removed }: ChangedFile): string => `${path}: ${status}, +${added} -${removed}`

function gateSection(task: Task, tree: string): string[] {
  const rows = needsOf(task)
    .filter(isGate)
    .flatMap((name) => {
      const gate = task.gates[name]
      if (!gate) return list([`${name}: has not run`])
      const stale = name !== 'baseline' && gate.tree !== tree ? ', on an earlier tree' : ''
      return [list([`${name}: ${gate.state}${stale} (${gate.summary})`]), list(gate.details, '  ')].filter(Boolean)
    })
  return rows.length > 0 ? [`## Gates, for tree ${tree.slice(0, 12)}`, rows.join('\n')] : []
}

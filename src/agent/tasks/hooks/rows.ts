// The rows that tasks add to the table of handlers. Without a task, each costs one look at the disk.
import type { HookCall, Row } from '../../hook/event.ts'
import { GO_COMMAND, hasGuides, hasTask, NOTES_FOLDER, SPEC_FOLDER } from '../active.ts'

const inTask = ({ repo }: HookCall): boolean => hasTask(repo)
const hasNotes = ({ repo }: HookCall): boolean => hasGuides(repo, NOTES_FOLDER)
const hasSpecs = ({ repo }: HookCall): boolean => hasGuides(repo, SPEC_FOLDER)

export const TASK_ROWS = {
  'session-start': [
    { when: (call) => inTask(call) || hasNotes(call), load: async () => (await import('./prompt.ts')).restoreTask },
  ],
  prompt: [
    {
      when: (call) => call.event.command?.name === GO_COMMAND || inTask(call),
      load: async () => (await import('./prompt.ts')).taskPrompt,
    },
    { when: hasNotes, load: async () => (await import('./notes.ts')).addNotes },
  ],
  'before-tool': [
    { when: inTask, load: async () => (await import('./before-tool.ts')).guardTask },
    {
      when: (call) => call.event.tool?.kind === 'subagent' && inTask(call) && hasSpecs(call),
      load: async () => (await import('./subagent.ts')).noteBrief,
    },
  ],
  'after-tool': [{ when: inTask, load: async () => (await import('./after-tool.ts')).followFiles }],
  'subagent-start': [
    { when: (call) => inTask(call) || hasSpecs(call), load: async () => (await import('./subagent.ts')).briefSubagent },
  ],
  stop: [{ when: inTask, load: async () => (await import('./stop.ts')).endTurn }],
} satisfies Record<string, Row[]>

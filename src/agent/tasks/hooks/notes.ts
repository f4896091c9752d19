import type { HookCall, Outcome } from '../../hook/event.ts'
import { NOTES_FOLDER } from '../active.ts'
import { guidesIn, notesFor, renderGuides } from '../guidance.ts'

const MOST_NOTES = 2
const ROOM = 6000
// What stays clear of the host's limit, for the names of the notes that do not fit.
const MOST_CONTEXT = 9300

/** Adds the notes whose keywords the prompt holds, each once in a session. */
export async function addNotes({ event, repo, session }: HookCall, earlier: Outcome[]): Promise<Outcome | undefined> {
  const given = session.get<string[]>('notes') ?? []
  const notes = notesFor(await guidesIn(repo, NOTES_FOLDER), event.text).filter(({ path }) => !given.includes(path))
  if (notes.length === 0) return undefined
  session.set('notes', [...given, ...notes.map(({ path }) => path)])
  const used = Buffer.byteLength(earlier.map(({ context }) => context).join('\n\n'))
  return { context: await renderGuides(repo, 'ccg-notes', notes, Math.min(ROOM, MOST_CONTEXT - used), MOST_NOTES) }
}

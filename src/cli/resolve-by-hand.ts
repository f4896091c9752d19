// The questions of `ccg resolve`. Leaving at any point keeps what was decided so far.
import { readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { scratchFolder } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { stagePath } from '../git/unmerged.ts'
import type { Open, Resolved, Segment } from '../merge/engine/segments.ts'
import { parseMarkers } from '../merge/markers.ts'
import { draw, hasOpen, isPending } from '../merge/plan.ts'
import type { StoppedFile, TextFile } from '../merge/stopped/inspect.ts'
import { decided, decideFile, reopened, saveDecisions } from '../merge/stopped/settle.ts'
import { choose } from '../terminal/ask.ts'
import { openEditor } from '../terminal/editor.ts'
import { say } from '../terminal/print.ts'
import { warn } from './report-error.ts'
import { conflictView, fileView } from './views/conflict.ts'

const LEAVE = { skip: 'Skip', quit: 'Quit' }

export async function resolveByHand(repo: Repo, files: StoppedFile[]): Promise<void> {
  for (const file of files) {
    const piecemeal = file.conflict && file.special !== 'lock-file' && file.plan.some(isPending)
    if ((await (piecemeal ? conflictByConflict(repo, file) : asAWhole(repo, file))) === 'quit') return
  }
}

async function asAWhole(repo: Repo, file: StoppedFile): Promise<string> {
  say(...fileView(file))
  const version = (side: 'ours' | 'theirs'): string => (file.stages[side] ? `Take ${side}` : `Take ${side}: delete it`)
  const sides = { ours: version('ours'), theirs: version('theirs') }
  const asItIs = { accept: 'Accept what is in the work tree' }
  const choices = !file.conflict ? { ...sides, ...asItIs } : hasOpen(file.plan) ? sides : asItIs
  const answer = await choose<string>('What now?', { ...choices, ...LEAVE }, 'quit')
  if (answer === 'accept') stagePath(repo, file.path)
  if (answer === 'ours' || answer === 'theirs') await decideFile(repo, file, answer)
  return answer ?? 'quit'
}

async function conflictByConflict(repo: Repo, file: TextFile): Promise<string> {
  const plan = [...file.plan]
  let answer = 'skip'
  try {
    for (const [index, segment] of file.plan.entries()) {
      if (!isPending(segment)) continue
      say(...conflictView(file, index))
      const outcome = await ask(repo, file, segment)
      if (typeof outcome === 'object') plan[index] = outcome
      else answer = outcome
      if (answer === 'quit') break
    }
  } finally {
    if (plan.some((segment, index) => segment !== file.plan[index])) saveDecisions(repo, file, plan)
  }
  return answer
}

async function ask(repo: Repo, file: TextFile, segment: Open | Resolved): Promise<Segment | string> {
  const held = segment.kind === 'resolved'
  const choices = {
    ...(held && { accept: 'Accept the proposal' }),
    edit: held ? 'Edit the proposal' : 'Edit',
    ours: 'Take ours',
    theirs: 'Take theirs',
    ...(held && { markers: 'Restore the markers' }),
    ...LEAVE,
  }
  for (;;) {
    const answer = (await choose<string>('What now?', choices, 'quit')) ?? 'quit'
    if (answer === 'accept' && held) return { ...segment, confidence: 'safe' }
    if (answer === 'ours' || answer === 'theirs') return decided(segment, segment[answer])
    if (answer === 'markers') return reopened(segment)
    if (answer !== 'edit') return answer
    const text = await edit(repo, file, segment)
    if (text !== undefined) return decided(segment, text)
    warn('Markers are left in what you saved, so the conflict stands.')
  }
}

/** The conflict alone, under the file's own name so that the editor knows its language. */
async function edit(repo: Repo, { path, conflict }: TextFile, segment: Open | Resolved): Promise<string | undefined> {
  const scratch = join(scratchFolder(), basename(path))
  writeFileSync(scratch, draw(repo, conflict, [segment]).bytes)
  await openEditor(repo, scratch)
  const text = readFileSync(scratch, conflict.encoding)
  if (hasOpen(parseMarkers(text, conflict.markerSize))) return undefined
  // Otherwise its last line would run into the line after the conflict.
  const ending = /\r?\n$/.exec(segment.ours || segment.theirs)?.[0] ?? ''
  return text === '' || text.endsWith('\n') ? text : text + ending
}

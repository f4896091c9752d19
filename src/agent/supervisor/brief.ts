// What the judge is told.
import { dirname, join } from 'node:path'
import type { Workspace } from '../../config/load.ts'
import { userConfigPath } from '../../config/locations.ts'
import { decode, readText } from '../../files.ts'
import { readObjects } from '../../git/objects.ts'
import { readTemplate } from '../../package-root.ts'
import { fillTemplate } from '../../providers/template.ts'
import { untrustedMarkers } from '../../providers/untrusted.ts'
import type { Finding } from '../../records/finding.ts'
import { clip, promptRoom } from '../../review/models/limits.ts'
import { gatherMaterial } from '../../review/models/material.ts'
import { withheldPaths } from '../../review/models/withheld.ts'
import type { Request } from '../hook/session.ts'
import { listFindings } from './findings.ts'
import type { Tested } from './tests.ts'
import type { Work } from './work.ts'

export interface Evidence {
  request: Request
  lastMessage: string
  work: Work
  findings: Finding[]
  tests: Tested
  /** Why the agent was last sent back. */
  feedback?: string
}

const RUBRIC = 'SUPERVISOR.md'
const SMALLEST_EXCERPT = 500
const NOT_OURS = 'changed before this request'

export async function briefFor(workspace: Workspace, evidence: Evidence): Promise<{ system: string; user: string }> {
  const { request, lastMessage, work, findings, tests, feedback } = evidence
  const { code, guidelines, extras } = promptRoom(workspace.settings)
  const { notice, wrap } = untrustedMarkers()
  const parts: [label: string, text: string | undefined, room: number][] = [
    ['earlier requests, as background', request.earlier.map((text) => clip(text, extras / 3)).join('\n---\n'), extras],
    ['the request', request.text, guidelines],
    ['why the agent was last sent back', feedback, extras / 2],
    ["the agent's last message", lastMessage || '(none)', extras],
    ['tests', [`${tests.status}: ${tests.detail}`, tests.output].join('\n').trim(), extras],
    ['review findings that do not block', listFindings(findings), extras / 2],
    ['the change', await changeText(workspace, work, code * 0.6), code * 0.7],
  ]
  return {
    system: fillTemplate('supervisor', { rubric: clip(rubricFor(workspace, work), guidelines).trim(), notice }),
    user: parts.flatMap(([label, text, room]) => (text ? wrap(label, clip(text, Math.floor(room))) : [])).join('\n\n'),
  }
}

// The agent must not write the rules that it is judged by.
function rubricFor({ repo }: Workspace, { paths, whole }: Work): string {
  const [before] = paths.has(RUBRIC) ? readObjects(repo, [`${whole.base}:${RUBRIC}`]) : []
  const ours = paths.has(RUBRIC) ? before && decode(before) : readText(join(repo.root, RUBRIC))
  const users = readText(join(dirname(userConfigPath(repo.env)), RUBRIC))
  return [ours, users].find((text) => text?.trim()) ?? readTemplate('agent/rubric.md')
}

async function changeText({ settings }: Workspace, { whole, paths }: Work, room: number): Promise<string> {
  if (paths.size === 0) return 'No file was changed.'
  const withheld = await withheldPaths({ repo: whole.repo, settings }, whole.base)
  const { excerpts, skipped } = await gatherMaterial({ repo: whole.repo, settings }, whole, (path) =>
    paths.has(path) ? withheld(path) : NOT_OURS,
  )
  const unseen = skipped.filter(({ file }) => paths.has(file)).map(({ file, reason }) => `${file} (${reason})`)
  const shown: string[] = []
  let free = room
  for (const { path, text, bytes } of excerpts) {
    if (bytes > free) unseen.push(`${path} (no room for all of it)`)
    if (free > SMALLEST_EXCERPT) shown.push(clip(text, Math.floor(free)))
    free -= bytes
  }
  const note = unseen.length > 0 ? [`Also changed, but not shown:\n${[...new Set(unseen)].join('\n')}`] : []
  return [...shown, ...note].join('\n\n')
}

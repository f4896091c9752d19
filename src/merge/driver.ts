// One file on git's behalf. Until the last step, git's own markers are what a crash leaves behind.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { loadSettings, type Workspace } from '../config/load.ts'
import { REPO_CONFIG } from '../config/locations.ts'
import { writeAtomic } from '../files.ts'
import { findGitCaller } from '../git/caller.ts'
import { type LineMerged, mergeAsGit, mergeFile, type Three } from '../git/line-merge.ts'
import type { Repo } from '../git/repo.ts'
import { rerereHasAnswer, rerereIsOn } from '../git/rerere.ts'
import type { Resolution } from '../records/merge.ts'
import { type Conflict, type SpecialKind, specialKind, toConflict } from './conflict.ts'
import { type Intent, intentOf } from './intent.ts'
import { partiesInDriver, relabel } from './labels.ts'
import { resolveConflicts } from './layers.ts'
import { parseMarkers } from './markers.ts'
import { draw, gitPlan, hasResolved } from './plan.ts'
import { keepResolution } from './store.ts'
import { workspaceInMerge } from './workspace.ts'

export interface DriverCall {
  /** %O, %A and %B. The result goes to %A. */
  files: Three<string>
  markerSize: number
  path: string
  labels?: Three<string>
  /** When the shim has put its line merge in %A: our version, and whether that merge was clean. */
  shim?: { ours: Buffer; clean: boolean }
}

export interface DriverResult {
  /** Git may commit the file unseen. */
  merged: boolean
  special?: SpecialKind
  resolution?: Resolution
  notes?: string[]
}

interface Job {
  repo: Repo
  conflict: Conflict
  intent: Intent
  /** Git's own result, which is in %A once this settles. */
  ordinary: Promise<LineMerged>
  write(bytes: Buffer): void
}

export async function runDriver(repo: Repo, call: DriverCall): Promise<DriverResult> {
  const { files, markerSize, path, shim } = call
  const caller = findGitCaller()
  const parties = partiesInDriver(repo, caller)
  const current = readFileSync(files.ours)
  const versions = { base: readFileSync(files.base), ours: shim?.ours ?? current, theirs: readFileSync(files.theirs) }
  const conflict = toConflict({ path, versions, markerSize, ...parties, labels: call.labels ?? parties.labels })
  const intent = intentOf(repo, caller)
  const special = specialKind(conflict)
  const { mode } = statSync(files.ours)
  const write = (bytes: Buffer): void => writeAtomic(files.ours, bytes, mode)

  const lineMerge = async (): Promise<LineMerged> => {
    if (intent.role === 'recreate' && special !== 'binary') return mergeFile(repo, conflict, intent.style)
    if (shim && intent.options.length === 0) return { clean: shim.clean, bytes: current }
    return mergeAsGit(repo, conflict, intent.options).catch(() => mergeFile(repo, conflict))
  }
  const ordinary = lineMerge().then((merged) => {
    const bytes = merged.clean || special === 'binary' ? merged.bytes : relabel(merged.bytes, conflict)
    if (!shim || !bytes.equals(current)) write(bytes)
    return merged
  })
  try {
    const asGit = intent.role === 'plain' || intent.role === 'recreate'
    if (!asGit && !special && !shim?.clean) return await improve({ repo, conflict, intent, ordinary, write }, !shim)
    const { clean } = await ordinary
    return { merged: clean, special: clean || asGit || intent.role === 'preview' ? undefined : special }
  } finally {
    await ordinary
  }
}

async function improve({ repo, conflict, intent, ordinary, write }: Job, unmarked: boolean): Promise<DriverResult> {
  const lineMerge = gitPlan(repo, conflict)
  // Without the shim, git's exact merge is still running. The rules work meanwhile, behind markers of our own.
  if (unmarked) write(draw(repo, conflict, lineMerge, 'merge').bytes)
  const workspace = await driverWorkspace(repo)
  const settledByGit = async (): Promise<boolean> => {
    const { clean, bytes } = await ordinary
    const hunks = () => parseMarkers(bytes.toString('latin1'), conflict.markerSize).filter((s) => s.kind === 'open')
    return clean || (intent.role !== 'preview' && (await rerereHasAnswer(repo, hunks)))
  }
  const models = async (): Promise<boolean> => intent.role === 'merge' && !(await settledByGit())
  const { plan, notes } = await resolveConflicts(workspace, conflict, lineMerge, models)
  if (!hasResolved(plan) || (await settledByGit())) return { merged: (await ordinary).clean, notes }

  const drawn = draw(repo, conflict, plan)
  const merged = drawn.outcome === 'resolved'
  if (intent.role === 'preview') {
    if (merged) write(drawn.bytes)
    return { merged }
  }
  // Rerere knows a conflict by its markers: with others, or none, it could neither learn nor replay the answer.
  const setAside = !merged && rerereIsOn(repo)
  const resolution = keepResolution(repo, conflict, drawn, setAside)
  if (!setAside) write(drawn.bytes)
  return { merged, resolution, notes }
}

// With no config folder there is no committed config to ask git for.
const driverWorkspace = async (repo: Repo): Promise<Workspace> =>
  existsSync(join(repo.root, dirname(REPO_CONFIG))) ? workspaceInMerge(repo) : { repo, settings: await loadSettings() }

import { loosenedSettings } from '../../../config/load.ts'
import { PERSONAL_CONFIG, REPO_CONFIG } from '../../../config/locations.ts'
import { parseRepoConfig, type RepoConfig } from '../../../config/repo-config.ts'
import { CcgError } from '../../../errors.ts'
import { type Jobs, weakenedJobs } from './jobs.ts'
import type { Loosening } from './loosening.ts'

const SHARED_OVERRIDES = { what: "Once committed, this personal file overrides the team's in every clone", near: '' }

/** How the new text of one of the guard's files is weaker than it was in every parent. */
export function loosenings(path: string, before: string[], now: string): Loosening[] {
  if (path === PERSONAL_CONFIG) return now.trim() === '' || before.includes(now) ? [] : [SHARED_OVERRIDES]
  const compare = path === REPO_CONFIG ? inConfig : path === '.gitattributes' ? inAttributes : inHook
  const [first = [], ...others] = (before.length > 0 ? before : ['']).map((old) => compare(old, now))
  return first.filter(({ what }) => others.every((other) => other.some((loosening) => loosening.what === what)))
}

const activeLines = (text: string, pattern: RegExp): number =>
  text.split('\n').filter((line) => !/^\s*#/.test(line) && pattern.test(line)).length

function inHook(before: string, now: string): Loosening[] {
  const removed = activeLines(now, /\bccg\b/) === 0 && activeLines(before, /\bccg\b/) > 0
  return removed ? [{ what: 'This hook no longer runs ccg-hooks', near: '' }] : []
}

function inAttributes(before: string, now: string): Loosening[] {
  const removed = activeLines(now, /\smerge=ccg\b/) < activeLines(before, /\smerge=ccg\b/)
  return removed ? [{ what: 'The ccg merge driver is taken off files', near: '' }] : []
}

function inConfig(oldText: string, newText: string): Loosening[] {
  const before = parsed(oldText) ?? { policy: new Map(), jobs: {} }
  const now = parsed(newText)
  if (!now) return [{ what: 'The config is no longer valid, so none of it applies', near: '' }]
  const settings = loosenedSettings(before.policy, now.policy).map((name) => ({
    what: now.policy.has(name) ? `${name} becomes ${JSON.stringify(now.policy.get(name))}` : `${name} is removed`,
    near: name,
  }))
  return [...settings, ...weakenedJobs(before.jobs as Jobs, now.jobs as Jobs)]
}

function parsed(text: string): RepoConfig | undefined {
  try {
    return parseRepoConfig(text, REPO_CONFIG)
  } catch (error) {
    if (error instanceof CcgError) return undefined
    throw error
  }
}

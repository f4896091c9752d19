import type { Loosening } from './loosening.ts'

export type Jobs = Record<string, Record<string, object> | undefined>

// More of the first kind, or less of the second, and the job runs on less.
const EXEMPTING = ['skip', 'skipIf', 'skipDuring', 'skipBranches', 'exclude']
const SELECTING = ['include', 'onlyBranches', 'branches']

/** The jobs that are gone, or that run on fewer files or occasions than before. */
export function weakenedJobs(before: Jobs, now: Jobs): Loosening[] {
  return Object.entries(before).flatMap(([hook, jobs = {}]) =>
    Object.entries(jobs).flatMap(([name, old]) => {
      const job = now[hook]?.[name]
      const title = `The ${hook} job "${name}"`
      if (!job) return [{ what: `${title} is removed`, near: `"${hook}"` }]
      const narrowed = [
        ...EXEMPTING.filter((key) => hasMore(itemsOf(job, key), itemsOf(old, key))),
        ...SELECTING.filter((key) => key in job && (!(key in old) || hasMore(itemsOf(old, key), itemsOf(job, key)))),
      ]
      return narrowed.map((key) => ({
        what: `${title} runs on less ("${key}" is ${itemsOf(job, key).join(', ')})`,
        near: `"${name}"`,
      }))
    }),
  )
}

const itemsOf = (job: object, key: string): unknown[] => [(job as Record<string, unknown>)[key] || []].flat()

const hasMore = (items: unknown[], than: unknown[]): boolean => items.some((item) => !than.includes(item))

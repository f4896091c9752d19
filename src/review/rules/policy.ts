import { PERSONAL_CONFIG, REPO_CONFIG } from '../../config/locations.ts'
import type { Rule } from './rule.ts'

const HOOK_FILES = /^\.husky\/[\w-]+$|^\.gitattributes$/

/** Changes that weaken the guard itself. They may well be meant, so they are raised and do not block. */
export const policy: Rule = {
  name: 'policy',
  everywhere: true,
  whole: {
    needed: ({ file: { path, oldPath = path } }) =>
      [path, oldPath].some((name) => name === REPO_CONFIG || name === PERSONAL_CONFIG || HOOK_FILES.test(name)),
    async conclude({ file }, { now, before }) {
      const { loosenings } = await import('./policy/loosenings.ts')
      // Under another name, the file no longer does anything.
      const moved = file.oldPath !== undefined
      const found = [
        ...loosenings(file.path, moved ? [] : before, now),
        ...(file.oldPath === undefined ? [] : loosenings(file.oldPath, before, '')),
      ]
      return found.map(({ what, near }) => ({
        line: now.slice(0, Math.max(0, now.indexOf(near))).split('\n').length,
        severity: 'medium',
        title: "Loosens the guard's policy",
        detail: `${what}. Make sure that the team agrees, and commit it on its own.`,
        value: what,
      }))
    },
  },
}

import { number, type SettingGroup, text, toggle } from '../setting.ts'

export const storage = {
  CCG_NO_CACHE: {
    about: 'Neither read nor write any cache: model replies, job results, code facts and advisories.',
    type: toggle,
    default: false,
  },
  CCG_CACHE_TTL_HOURS: {
    about: 'How long a cached model reply, job result or advisory is used.',
    type: number(0, 8760),
    default: 24,
  },
  CCG_CACHE_DIR: { about: 'Where caches are kept, instead of `ccg/cache` in the git directory.', type: text },
  CCG_NO_REPORT: { about: 'Write no Markdown report for a review.', type: toggle, default: false, team: true },
  CCG_REPORT_DIR: {
    about: 'Where reports go, from the top of the work tree. Git is told to ignore them.',
    type: text,
    default: '.ccg/reports',
  },
  CCG_KEEP_ARTIFACTS: {
    about: 'Keep the redacted prompts and replies of model calls beside the cache.',
    type: toggle,
    default: false,
  },
} satisfies SettingGroup

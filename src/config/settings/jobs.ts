import { integer, list, type SettingGroup, toggle } from '../setting.ts'

export const jobs = {
  CCG_JOBS: { about: "Run the repository's jobs from its hooks.", type: toggle, default: true },
  CCG_SKIP: { about: 'Names or tags of jobs to skip.', type: list, default: [] },
  CCG_JOBS_PARALLEL: { about: 'The most jobs to run at once.', type: integer(1, 256), default: 16, team: true },
  CCG_JOBS_TRUST: {
    about: 'Let hooks such as post-merge run jobs that arrived by pull or checkout, without approval.',
    type: toggle,
    default: false,
  },
} satisfies SettingGroup
